"""The reasons for a penalty that every table knows, each with its call and its cards."""

from typing import NamedTuple

from brelan import Text


class Call(NamedTuple):
    words: Text
    cards: int = 1


_IN_VAIN = Text("Taking our leader's name in vain!", "Prononce le nom de notre grand chef en vain !")

CALLS = {
    "bad-card": Call(Text("Bad card", "Mauvaise carte")),
    "out-of-turn": Call(Text("Not your turn!", "Ce n'est pas ton tour !")),
    "too-slow": Call(Text("Too slow!", "Ne joue pas en 10-15 secondes !")),
    "forgot-to-say": Call(Text("Failure to say {phrase}!", "Oublié de dire {phrase} !")),
    "forgot-to-do": Call(Text("Failure to {phrase}!", "Oublié de faire {phrase} !")),
    "talking": Call(Text("Talking", "Parle")),
    "no-thanks": Call(Text('Failure to say "Thank you"!', 'Ne dit pas "Merci" !')),
    "lying": Call(Text("Lying!", "Menteur")),
    "false-penalty": Call(Text("Bad call! Lying!", "Fausse pénalité ! Menteur"), 2),
    "point-of-order": Call(Text("Acting during a point of order!", "Agit durant un point d'ordre !")),
    "swearing": Call(Text("Swearing!", "Juron !")),
    "cheating": Call(Text("Cheating!", "Tricheur !")),
    "showing": Call(Text("Showing your hand!", "Dévoile son jeu !")),
    "telling": Call(Text("Telling a rule!", "Dévoile une règle !"), 2),
    "name-in-vain": Call(_IN_VAIN, 2),
    "false-mao": Call(
        Text("Lying! Cheating! Swearing! {in_vain}", "Mensonge ! Tricheur ! Juron ! {in_vain}").format(
            in_vain=_IN_VAIN
        ),
        4,
    ),
    "unfair": Call(Text("Unfair rule!", "Règle injuste !")),
    "other": Call(Text("Breaking a rule!", "Enfreint une règle !")),
}
