"""Cards as numbers, and sets of cards as bits: 14 to a suit from the ace up, the trumps, then the Excuse."""

from collections.abc import Iterable

from brelan_tarot import _cards

TRUMP = 4
NO_SUIT = 5
PETIT, MONDE, EXCUSE = (_cards.PLACE[bout] for bout in _cards.BOUTS)

BIT = [1 << card for card in range(78)]
SUIT = [card // 14 for card in range(PETIT)] + [TRUMP] * 21 + [NO_SUIT]
WORTH = [_cards.HALF_POINTS[name] for name in _cards.PACK]
"""In half points."""
IN_SUIT = [sum(BIT[card] for card in range(78) if SUIT[card] == suit) for suit in range(5)]
ABOVE = [0 if card == EXCUSE else IN_SUIT[SUIT[card]] >> card + 1 << card + 1 for card in range(78)]
"""The higher cards of the same suit."""


def mask(names: Iterable[str]) -> int:
    return sum(BIT[_cards.PLACE[name]] for name in names)


def cards_in(cards: int) -> list[int]:
    """Lowest first."""
    found = []
    while cards:
        found.append(card := cards.bit_length() - 1)
        cards ^= BIT[card]
    return found[::-1]


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def worth(cards: int) -> int:
    return sum(WORTH[card] for card in cards_in(cards))


ALL = mask(_cards.PACK)
TRUMPS = IN_SUIT[TRUMP]
PLAIN = BIT[PETIT] - 1
BOUTS = mask(_cards.BOUTS)
COURTS = mask(_cards.COURTS)
KINGS = mask(name for name in _cards.COURTS if name[0] == "K")
