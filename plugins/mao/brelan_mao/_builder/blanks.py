"""Blanks in a phrase, such as `{card}`, `{suit:below}`, `{next}` or `{rank + 1}`."""

from collections.abc import Callable

from attrs import field, frozen

from brelan import Text
from brelan_mao._builder import formulas
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.terms import OWNERS
from brelan_mao._builder.values import BLANK, Phrase, Schema, words_in, wrong
from brelan_mao._builder.word import PLACES
from brelan_mao._card import SUIT_NAMES, Card

_COLOURS = {"red": Text("red", "rouge"), "black": Text("black", "noir")}
_OF_A_CARD: dict[str, Callable[[Card], Text]] = {
    "card": lambda card: card.spoken,
    "rank": lambda card: card.rank_name,
    "suit": lambda card: SUIT_NAMES.get(card.suit, card.spoken),
    "colour": lambda card: _COLOURS.get(card.colour, card.spoken),
    "other-colour": lambda card: _COLOURS["black" if card.colour == "red" else "red"],
}
_TOLD = {
    "card": Text("the card’s name", "nom de la carte"),
    "rank": Text("the card’s rank", "rang de la carte"),
    "suit": Text("the card’s suit", "enseigne de la carte"),
    "colour": Text("the card’s colour", "couleur de la carte"),
    "other-colour": Text("the opposite colour", "couleur opposée"),
    "hand": Text("how many cards they hold", "son nombre de cartes"),
    "counter": Text("the counter", "valeur du compteur"),
}
_TOLD_OF_ANOTHER = {
    "card": Text("the name of {card}", "nom de {card}"),
    "rank": Text("the rank of {card}", "rang de {card}"),
    "suit": Text("the suit of {card}", "enseigne de {card}"),
    "colour": Text("the colour of {card}", "couleur de {card}"),
    "other-colour": Text("the colour opposite to {card}", "couleur opposée à {card}"),
}
BLANKS = (*_TOLD, *OWNERS)
_EXPECTED = Text(
    "text whose blanks are formulas or among {all}",
    "un texte dont les blancs sont des formules ou parmi {all}",
).format(all=", ".join(f"{{{blank}}}" for blank in BLANKS))


def _is_of_a_card(blank: str) -> bool:
    fact, colon, place = blank.partition(":")
    return fact in _OF_A_CARD and (not colon or place in PLACES)


def _is_blank(blank: str) -> bool:
    return _is_of_a_card(blank) or blank in OWNERS or formulas.is_formula(blank)


def formulas_in(phrase: str) -> list[str]:
    blanks = [blank.lower() for blank in BLANK.findall(phrase)]
    return [blank for blank in blanks if not _is_of_a_card(blank) and formulas.is_formula(blank)]


@frozen
class Wording(Phrase):
    """A phrase with blanks. Unless it is `strict`, braces that hold no blank are words like any other."""

    strict: bool = field(default=True, kw_only=True)

    def read(self, value: object, key: str) -> str:
        phrase = super().read(value, key)
        if not self.strict:
            return phrase
        for blank in BLANK.findall(phrase):
            if not _is_blank(blank.lower()):
                wrong(key, _EXPECTED, f"{{{blank}}}")
        return BLANK.sub(lambda found: found[0].lower(), phrase)

    def shape(self, shared: Schema) -> Schema:
        """`$defs.blank` is of our own: it lists the commonest blanks, for a form to offer."""
        offered = (*BLANKS, "card:below", "rank:below", "card:kept", "card:received", "rank + below", "die")
        shared["blank"] = {"oneOf": [{"const": blank, "title": _name_of(blank)} for blank in offered]}
        return super().shape(shared) | {"format": "wording"}


def _replaced(phrase: Text, words: dict[str, Text], form: str) -> Text:
    def replaced(language: str) -> str:
        return BLANK.sub(
            lambda found: form.format(words[found[1]][language]) if found[1] in words else found[0],
            phrase[language],
        )

    return Text(replaced("en"), replaced("fr"))


def _blanks_of(phrase: Text) -> list[str]:
    return [
        blank for blank in BLANK.findall(phrase.en) + BLANK.findall(phrase.fr) if _is_blank(blank.lower())
    ]


def _words_for(blank: str, moment: Moment, seat: int) -> Text | None:
    if _is_of_a_card(blank):
        fact, _, place = blank.partition(":")
        card = moment.card_in(place, seat) if place else moment.card_at(0) or Card("JK")
        return None if card is None else _OF_A_CARD[fact](card)
    if blank in OWNERS:
        named = OWNERS[blank].seat(moment, seat)
        return None if named is None else Text(moment.table.name(named), moment.table.name(named))
    number = formulas.value_of(blank, moment, seat)
    return None if number is None else formulas.told(number)


def filled(phrase: Text, moment: Moment, seat: int) -> Text | None:
    """What this seat has to say. None if a blank has no value now, or no word is left."""
    words = {}
    for blank in _blanks_of(phrase):
        if (found := _words_for(blank.lower(), moment, seat)) is None:
            return None
        words[blank] = found
    phrase = _replaced(phrase, words, "{}")
    return phrase if words_in(phrase.en) and words_in(phrase.fr) else None


def _name_of(blank: str) -> Text:
    if blank in _TOLD:
        return _TOLD[blank]
    if _is_of_a_card(blank):
        fact, _, place = blank.partition(":")
        return _TOLD_OF_ANOTHER[fact].format(card=PLACES[place])
    if blank in OWNERS:
        return Text("{whose} name", "nom {whose}").format(whose=OWNERS[blank].whose)
    return formulas.told(blank, formulas.THEIR)


def told(phrase: Text) -> Text:
    """A phrase for the rule's sentence, with what each blank stands for in square brackets."""
    names = {blank: _name_of(blank.lower()) for blank in _blanks_of(phrase)}
    # In an installed language too, the blanks are named. The words around them stay as they are said.
    pieces: list[Text | str] = list(BLANK.split(phrase.en))
    pieces[1::2] = [
        Text("[{it}]").format(it=names[blank]) if blank in names else f"{{{blank}}}"
        for blank in BLANK.findall(phrase.en)
    ]
    whole = _replaced(phrase, names, "[{}]")
    return Text("").join(pieces).reworded(whole.en, whole.fr)
