"""A word of the vocabulary: what it is written with, how it is read aloud and what it does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from brelan import Text
from brelan_mao._builder.values import Choice, Value
from brelan_mao._phrases import as_spoken

Part = dict[str, Any]
"""One entry of `if` or `then`."""

WHENS = {
    "play": Text("a card is played", "une carte est jouée"),
    "draw": Text("a player draws", "un joueur pioche"),
    "say": Text("a player speaks", "un joueur parle"),
    "do": Text("a player makes a gesture", "un joueur fait un geste"),
    "penalty": Text("a player is penalised", "un joueur est pénalisé"),
    "turn": Text("a player’s turn starts", "le tour d’un joueur commence"),
    "deal": Text("a player has dealt", "un joueur a distribué"),
    "out": Text("a player goes out", "un joueur sort"),
    "event": Text("something happens at the table", "un événement survient à la table"),
    "skipped": Text("a player is skipped", "un joueur est sauté"),
    "timeout": Text("a player runs out of time", "un joueur laisse filer son temps"),
    "met": Text("a player says or does what they owed", "un joueur dit ou fait ce qu’il devait"),
    "missed": Text("a player is penalised for what they owed", "un joueur est pénalisé pour un oubli"),
    "receive": Text("a player’s hand gains cards", "la main d’un joueur gagne des cartes"),
    "hold": Text("a player’s hand changes", "la main d’un joueur change"),
    "answer": Text("a player answers this rule", "un joueur répond à cette règle"),
    "accuse": Text("a player has accused someone", "un joueur en a accusé un autre"),
    "verdict": Text("the table has voted on a player", "la table a voté sur un joueur"),
    "pause": Text("a player opens a point of order", "un joueur ouvre un point d’ordre"),
    "resume": Text("a player’s point of order ends", "le point d’ordre d’un joueur se termine"),
    "shuffle": Text("the stock is reshuffled", "la pioche est rebattue"),
    "join": Text("a player sits down in mid-deal", "un joueur s’assoit en cours de donne"),
    "time": Text("time passes", "le temps passe"),
    "timer": Text("a player’s timer runs out", "le minuteur d’un joueur sonne"),
    "always": Text("a player is in the game", "un joueur est dans la partie"),
}
OCCASIONS = tuple(when for when in WHENS if when != "always")
ABOUT_NOBODY = ("event", "shuffle", "time")
"""For these, “the player” is whoever has the turn."""
WHOS = {
    "player": Text("the player", "le joueur"),
    "next": Text("the next player", "le joueur suivant"),
    "previous": Text("the previous player", "le joueur précédent"),
    "everyone": Text("everyone", "tout le monde"),
    "others": Text("each of the others", "chacun des autres"),
    "opposite": Text("the player opposite", "le joueur d’en face"),
    "chosen": Text("someone whom the player names", "celui que le joueur désigne"),
    "elected": Text("whoever the table names most", "celui que la table désigne le plus"),
    "marked": Text("each marked player", "chaque joueur marqué"),
    "last-mover": Text("whoever moved just before", "l’auteur du coup précédent"),
    "turn-holder": Text("whoever has the turn", "celui dont c’est le tour"),
    "pair": Text("each of the player and the next", "chacun du joueur et du suivant"),
    "neighbours": Text("each of the player’s neighbours", "chaque voisin du joueur"),
    "dealer": Text("the dealer", "le donneur"),
    "most": Text("whoever holds the most cards", "celui qui a le plus de cartes"),
    "fewest": Text("whoever holds the fewest cards", "celui qui a le moins de cartes"),
    "last-layer": Text("whoever laid a card before", "celui qui a posé la carte précédente"),
    "last-penalised": Text("whoever was penalised last", "le dernier pénalisé"),
    "counted": Text(
        "the player as many seats on as the counter",
        "le joueur assis d’autant de places plus loin que le compteur",
    ),
    "accused": Text("the accused", "l’accusé"),
}
PLACES = {
    "card": Text("the card", "la carte"),
    "below": Text("the card below", "la carte du dessous"),
    "two-below": Text("the second card below", "la deuxième carte en dessous"),
    "three-below": Text("the third card below", "la troisième carte en dessous"),
    "first": Text("the deal’s first card", "la carte retournée à la donne"),
    "drawn": Text(
        "the card that the player last drew as a move", "la dernière carte piochée à son tour par le joueur"
    ),
    "received": Text("the card that the player last got in any way", "la dernière carte reçue par le joueur"),
    "own": Text("the player’s previous card", "la précédente carte du joueur"),
    "kept": Text("the remembered card", "la carte retenue"),
    "highest": Text("the player’s highest card", "la plus haute carte du joueur"),
    "lowest": Text("the player’s lowest card", "la plus basse carte du joueur"),
    "stock": Text("the top card of the stock", "la première carte de la pioche"),
}
"""The cards that a rule can look at."""
RANKS = {
    "ace": Text("an ace", "un as"),
    **{
        str(n): (Text("an {n}", "un {n}") if n == 8 else Text("a {n}", "un {n}")).format(n=n)
        for n in range(2, 11)
    },
    "jack": Text("a jack", "un valet"),
    "queen": Text("a queen", "une dame"),
    "king": Text("a king", "un roi"),
}
RANK_NUMBERS = {word: rank for rank, word in enumerate(RANKS, 1)}
SUITS = {
    "spades": Text("a spade", "un pique"),
    "hearts": Text("a heart", "un cœur"),
    "diamonds": Text("a diamond", "un carreau"),
    "clubs": Text("a club", "un trèfle"),
}
SUIT_LETTERS = {word: word[0].upper() for word in SUITS}
RANK_SPELLINGS = {"a": "ace", "j": "jack", "q": "queen", "k": "king"}
RANK_SPELLINGS |= {str(rank): word for word, rank in RANK_NUMBERS.items()}
SUIT_SPELLINGS = {short: word for word in SUITS for short in (word[0], word[:-1])}
LASTS = Choice(
    Text("For how long", "Pour combien de temps"),
    {
        "turn": Text("for one turn", "pour un tour"),
        "circuit": Text("for one circuit", "pour un tour de table"),
        "deal": Text("until the next deal", "jusqu’à la prochaine donne"),
        "game": Text("for good", "pour de bon"),
    },
    default="deal",
    name="lasts",
)


@frozen
class Word:
    """An entry holds the word's own key, with its `value`, and its `extras`.

    An extra with a default may be left out. An outcome that asks a player something can `resume` with the
    answer.
    """

    key: str
    title: Text
    value: Value
    run: Callable[..., Any]
    tell: Callable[..., Text]
    extras: Mapping[str, Value] = field(factory=dict)
    whens: Sequence[str] = field(default=OCCASIONS, kw_only=True)
    resume: Callable[..., Any] = field(default=lambda *answer: (), kw_only=True)

    def filled(self, part: Part) -> Part:
        return {key: extra.default for key, extra in self.extras.items()} | part


def word_of(part: Part, vocabulary: Mapping[str, Word]) -> Word:
    return next(vocabulary[key] for key in part if key in vocabulary)


def phrase_of(part: Part, key: str) -> Text:
    return as_spoken(part[key], part.get("fr") or part[key])


def quoted(phrase: Text) -> Text:
    return Text("“{it}”", "« {it} »").format(it=phrase)


def listed(items: Sequence[Text], last: Text) -> Text:
    """“a, b or c”."""
    *firsts, final = items
    if not firsts:
        return Text("").join([final])
    return Text(" ").join([Text(", ").join(firsts), last, final])


class Thing(NamedTuple):
    """Something that is counted, by its singular and its plural."""

    one: Text
    several: Text


def counted(count: int, thing: Thing) -> Text:
    """“1 card”, “2 cards”. French keeps the singular for 0."""
    name = thing.one if count == 1 else thing.several
    if count < 1:
        name = name.reworded(name.en, thing.one.fr)
    return Text("{count} {things}").format(count=count, things=name)


AND = Text("and", "et")
OR = Text("or", "ou")
CARD = Thing(Text("card", "carte"), Text("cards", "cartes"))
PHRASE = Thing(Text("phrase", "phrase"), Text("phrases", "phrases"))
PERSON = Thing(Text("player", "joueur"), Text("players", "joueurs"))
TIME_CAUGHT = Thing(Text("time", "pénalité"), Text("times", "pénalités"))
TOKEN = Thing(Text("token", "jeton"), Text("tokens", "jetons"))
