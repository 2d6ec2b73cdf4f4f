"""What the base game allows, and who wins a trick."""

from collections.abc import Sequence
from typing import NamedTuple

from brelan_tarot._cards import BOUTS, EXCUSE, RANK, RANKS, SUITS


class Discards(NamedTuple):
    of: list[str]
    must: list[str]


def suit_led(trick: Sequence[str]) -> str | None:
    """A led Excuse leaves the next card to set the suit."""
    for card in trick:
        if card != EXCUSE:
            return card[-1]
    return None


def top_trump(trick: Sequence[str]) -> int:
    return max([RANK[card] for card in trick if card[-1] == "T"], default=0)


def playable(hand: list[str], trick: Sequence[str]) -> list[str]:
    """The hand is sorted, so the Excuse is last."""
    suit = suit_led(trick)
    if suit is None:
        return hand.copy()
    cards = [card for card in hand if card[-1] == suit] if suit != "T" else None
    if not cards:
        trumps = [card for card in hand if card[-1] == "T"]
        if not trumps:
            return hand.copy()
        top = top_trump(trick)
        cards = [card for card in trumps if RANK[card] > top] or trumps
    if hand[-1] == EXCUSE:
        cards.append(EXCUSE)
    return cards


def best_card(trick: Sequence[str]) -> str:
    if top := top_trump(trick):
        return f"{top}T"
    suit = suit_led(trick)
    return max([card for card in trick if card[-1] == suit], key=RANK.__getitem__)


def discardable(hand: Sequence[str], size: int) -> Discards:
    """Never a king or a bout; trumps only as far as there are too few other cards."""
    allowed = [card for card in hand if card[0] != "K" and card not in BOUTS]
    plain = [card for card in allowed if card[-1] != "T"]
    return Discards(plain, []) if len(plain) >= size else Discards(allowed, plain)


def callable_cards(hand: Sequence[str]) -> list[str]:
    """The kings; for a taker who has all four, the queens too; and so on down."""
    cards = []
    for rank in reversed(RANKS[10:]):
        cards += [rank + suit for suit in SUITS]
        if not all(card in hand for card in cards):
            break
    return cards
