"""Judging a hand by eye: what to bid, what to call and what to discard."""

from brelan_tarot._bots.bits import (
    ALL,
    BIT,
    BOUTS,
    COURTS,
    EXCUSE,
    IN_SUIT,
    KINGS,
    MONDE,
    PETIT,
    SUIT,
    TRUMPS,
    WORTH,
    cards_in,
    worth,
)

DISCARDABLE = ALL & ~(KINGS | BOUTS)
_HIGH_TRUMPS = TRUMPS >> PETIT + 15 << PETIT + 15
_LONG_TRUMPS = {3: 7, 4: 5, 5: 4}
_LONG_SUIT = {3: 6, 4: 4, 5: 4}
# The strength at which to bid the lowest contract, the highest with the chien, and each without it.
_BIDS_FROM = {3: (47, 54, 74, 84), 4: (40, 48, 66, 74), 5: (33, 40, 57, 64)}


def strength(hand: int, players: int) -> int:
    """Points for bouts, trumps, honours and long suits, as club players count them."""
    trumps = (hand & TRUMPS).bit_count()
    points = 2 * trumps + 2 * (hand & _HIGH_TRUMPS).bit_count()
    points += 10 * bool(hand & BIT[MONDE]) + 8 * bool(hand & BIT[EXCUSE])
    if hand & BIT[PETIT]:
        points += max(0, min(9, 5 + 2 * (trumps - _LONG_TRUMPS[players])))
    points += sum((1, 2, 3, 6)[card % 14 - 10] for card in cards_in(hand & COURTS))
    return points + sum(2 * max(0, (hand & suit).bit_count() - _LONG_SUIT[players]) for suit in IN_SUIT[:4])


def daring(hand: int, players: int, boldness: int = 0) -> int:
    """How far to bid: 0 to pass, then 1 to 4 as for Petite, Garde, Garde sans and Garde contre."""
    points = strength(hand, players) + boldness
    level = sum(points >= needed for needed in _BIDS_FROM[players])
    return min(level, 2) if (hand & BOUTS).bit_count() < 2 else level


def call(hand: int, callable_cards: list[int]) -> int:
    """The highest card that is missing, in the suit with most to gain from it."""

    def appeal(card: int) -> tuple[bool, int, int]:
        held = hand & IN_SUIT[SUIT[card]]
        return not hand & BIT[card], card % 14, worth(held & COURTS) + 2 * min(3, held.bit_count())

    return max(callable_cards, key=appeal)


def discard(hand: int, allowed: int, size: int, called: int = -1) -> int:
    """Empty the shortest suits that have no king, saving their honours first; low trumps come last."""

    def order(card: int) -> tuple[int, int, int, int]:
        if card >= PETIT:
            return 3, 0, 0, card
        suit = SUIT[card]
        held = hand & IN_SUIT[suit]
        if held & ~allowed or (called >= 0 and SUIT[called] == suit):
            return 2, held.bit_count(), suit, card
        return 0, held.bit_count(), suit, -WORTH[card]

    return sum(BIT[card] for card in sorted(cards_in(allowed), key=order)[:size])
