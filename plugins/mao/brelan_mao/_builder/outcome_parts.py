"""What the words of `then` are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from brelan import Text
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import Whole, Yes
from brelan_mao._builder.word import (
    LASTS,
    RANK_NUMBERS,
    SUIT_LETTERS,
    WHENS,
    Part,
    Word,
    counted,
)
from brelan_mao._card import SUIT_NAMES, Card
from brelan_mao._effects import (
    Effect,
)

Seats = Sequence[int]
MOST_KEPT = 99
MOVES = ("play", "draw")
_YES = Yes(Text("Yes", "Oui"))
CARDS = Whole(Text("How many cards", "Combien de cartes"), 1, 5, name="cards")
SOME = Whole(Text("How many", "Combien"), 1, 9, name="some")

ANSWERS = {
    "suit": {word: SUIT_NAMES[letter] for word, letter in SUIT_LETTERS.items()},
    "rank": {word: Card.of(rank, "S").rank_name for word, rank in RANK_NUMBERS.items()},
}


def add(moment: Moment, key: str, amount: int, lasts: str) -> Effect:
    return moment.keep(key, max(0, min(MOST_KEPT, moment.latest(key) + amount)), lasts)


def lasting(told: Text, part: Part) -> Text:
    usual = part["lasts"] == LASTS.default
    return told if usual else Text("{told} {lasts}").format(told=told, lasts=LASTS.titles[part["lasts"]])


def told_as(key: str, en: str, fr: str, thing: Text | None = None) -> Callable[[Part], Text]:
    def tell(part: Part) -> Text:
        told = Text(en, fr).format(n=part[key] if thing is None else counted(part[key], thing))
        return lasting(told, part) if "lasts" in part else told

    return tell


def plain(key: str, title: Text, told: Text, run: Callable[..., Any], whens: Sequence[str] = ()) -> Word:
    return Word(key, title, _YES, run, lambda part: told, whens=whens or tuple(WHENS))
