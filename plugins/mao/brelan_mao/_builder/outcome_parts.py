"""What the words of `then` are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from brelan import Text
from brelan_mao._builder import formulas
from brelan_mao._builder.formulas import THEIR, Amount, so_many
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import Yes
from brelan_mao._builder.word import (
    LASTS,
    OCCASIONS,
    RANK_NUMBERS,
    RANKS,
    SUIT_LETTERS,
    SUITS,
    Part,
    Thing,
    Word,
)
from brelan_mao._card import SUIT_NAMES, Card
from brelan_mao._effects import (
    Again,
    Debt,
    Do,
    Effect,
    GiveTurn,
    Move,
    NewCard,
    Reverse,
    Rotate,
    Say,
    Skip,
    Swap,
    Take,
)

Seats = Sequence[int]
MOST_KEPT = 99
MOST_WORKED_OUT = 999
"""A counter or tokens stop at `MOST_KEPT` when a number is added, and here when it is a formula."""
MOVES = ("play", "draw")
YES = Yes(Text("Yes", "Oui"))
CARDS = Amount(Text("How many cards", "Combien de cartes"), 1, 5, name="cards")
SOME = Amount(Text("How many", "Combien"), 1, 9, most=MOST_WORKED_OUT, name="some")

ANSWERS = {
    "suit": {word: SUIT_NAMES[letter] for word, letter in SUIT_LETTERS.items()},
    "rank": {word: Card.of(rank, "S").rank_name for word, rank in RANK_NUMBERS.items()},
    "colour": {"red": Text("red", "rouge"), "black": Text("black", "noir")},
    "number": {str(number): Text(str(number), str(number)) for number in range(1, 14)},
}
EFFECT_KINDS: dict[str, tuple[Text, tuple[type, ...]]] = {
    "phrase": (Text("a phrase", "une phrase"), (Say,)),
    "gesture": (Text("a gesture", "un geste"), (Do,)),
    "skip": (Text("a skip", "un saut"), (Skip, GiveTurn)),
    "reverse": (Text("a change of direction", "un changement de sens"), (Reverse,)),
    "again": (Text("another move", "un coup de plus"), (Again,)),
    "cards": (Text("moving cards", "un déplacement de cartes"), (Take, Debt, Move, NewCard, Swap, Rotate)),
}


def is_of_kind(effect: object, kinds: Sequence[str]) -> bool:
    return any(isinstance(effect, EFFECT_KINDS[kind][1]) for kind in kinds)


def rank_and_suit(words: Sequence[str]) -> tuple[int | None, str | None]:
    rank = next((RANK_NUMBERS[word] for word in words if word in RANKS), None)
    suit = next((SUIT_LETTERS[word] for word in words if word in SUITS), None)
    return rank, suit


def card_told(words: Sequence[str]) -> Text:
    """A rank, a suit, or a rank and then a suit."""
    card = (RANKS | SUITS)[words[0]]
    if len(words) == 1:
        return card
    return Text("{rank} of {suit}", "{rank} de {suit}").format(rank=card, suit=ANSWERS["suit"][words[1]])


def add(moment: Moment, key: str, amount: int | str, seat: int, lasts: str, *, sign: int = 1) -> Effect:
    before = moment.latest(key)
    most = max(before, MOST_KEPT) if isinstance(amount, int) else MOST_WORKED_OUT
    after = before + sign * (formulas.value_of(amount, moment, seat) or 0)
    return moment.keep(key, max(0, min(most, after)), lasts)


def for_each(key: str, amount: Amount, effect: Callable[[int, Seats], Effect]) -> Callable[..., list[Effect]]:
    """An outcome whose amount is worked out for each seat. Where that comes to nothing, nothing happens."""

    def run(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
        if isinstance(part[key], int):
            return [effect(part[key], seats)]
        counts = {seat: amount.of(part[key], moment, seat) for seat in seats}
        return [effect(count, [seat]) for seat, count in counts.items() if count]

    return run


def once(key: str, amount: Amount, effect: Callable[[int, Moment], Effect]) -> Callable[..., list[Effect]]:
    """The same, for an outcome that happens to the game."""

    def run(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
        count = amount.of(part[key], moment, moment.seat)
        return [effect(count, moment)] if count else []

    return run


def lasting(told: Text, part: Part) -> Text:
    usual = part["lasts"] == LASTS.default
    return told if usual else Text("{told} {lasts}").format(told=told, lasts=LASTS.titles[part["lasts"]])


def told_as(
    key: str, sentence: Text, thing: Thing | None = None, whose: Text = THEIR
) -> Callable[[Part], Text]:
    def tell(part: Part) -> Text:
        told = sentence.format(
            n=formulas.told(part[key], whose) if thing is None else so_many(part[key], thing, whose)
        )
        told = told.reworded(told.en, told.fr.replace(" à le ", " au ").replace(" de le ", " du "))
        return lasting(told, part) if "lasts" in part else told

    return tell


def plain(key: str, title: Text, told: Text, run: Callable[..., Any], whens: Sequence[str] = ()) -> Word:
    return Word(key, title, YES, run, lambda part: told, whens=whens or OCCASIONS)
