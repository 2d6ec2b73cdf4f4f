"""Which cards there are, and how they rank."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from attrs import evolve, frozen

from brelan._errors import Illegal
from brelan._text import Text, quote

JOKER = "JK"
_EXCUSE = "EX"
# Black and red alternate, as in a sorted hand.
_SUITS = "SHCD"
_RANKS = {
    24: "9 10 J Q K A",
    32: "7 8 9 10 J Q K A",
    36: "6 7 8 9 10 J Q K A",
    40: "A 2 3 4 5 6 7 J Q K",
    52: "2 3 4 5 6 7 8 9 10 J Q K A",
    78: "1 2 3 4 5 6 7 8 9 10 J C Q K",
}
_TAROT_TRUMPS = tuple(f"{number}T" for number in range(1, 22))
_ANY_RANK = {*_RANKS[52].split(), *_RANKS[78].split()}

_UNKNOWN = Text("not in this pack: {cards}", "cartes inconnues : {cards}")
_DOUBLED = Text("dealt more than once: {cards}", "cartes en double : {cards}")
_MISSING = Text("missing: {cards}", "cartes manquantes : {cards}")
_MOST_NAMED = 10
_HOW_TO_WRITE_RANKS = 'Write them with spaces, lowest first: "9 10 J Q K A"'


@lru_cache(maxsize=64)
def pack(size: int = 52, *, jokers: int = 0, copies: int = 1) -> tuple[str, ...]:
    """The cards of `copies` packs of 24, 32, 36, 40, 52 or 78, and so many `jokers` (`"JK"`) in all."""
    if size not in _RANKS:
        raise ValueError(f"a pack has {', '.join(map(str, _RANKS))} cards, not {size}")
    cards = tuple(rank + suit for suit in _SUITS for rank in _RANKS[size].split())
    if size == 78:
        cards += (*_TAROT_TRUMPS, _EXCUSE)
    return cards * copies + (JOKER,) * jokers


EVERY_CARD = frozenset((*pack(52, jokers=1), *pack(78)))
SUITLESS = (JOKER, _EXCUSE)
_BY_SUIT = {
    suit: frozenset(card for card in EVERY_CARD if card[-1] == suit and card not in SUITLESS)
    for suit in _SUITS + "T"
}


def rank_of(card: str) -> str:
    """`"10"` for `"10H"`, and `"Q"` for `"QS"`. A joker and the Excuse are their own ranks."""
    return card if card in SUITLESS else card[:-1]


def suit_of(card: str) -> str:
    """`"S"`, `"H"`, `"D"` or `"C"`; `"T"` for a Tarot trump; `""` for a joker and the Excuse."""
    return "" if card in SUITLESS else card[-1]


def whole_suit(suit: str) -> frozenset[str]:
    """Every card of a suit, in any pack."""
    _check_suit(suit)
    return _BY_SUIT.get(suit, frozenset())


def _check_suit(suit: str | None) -> None:
    """None and `""`, which is a joker's, are no suit at all."""
    if suit and suit not in _BY_SUIT:
        raise ValueError(f'{suit!r} is not a suit. Write "S", "H", "D", "C" or "T", as `suit_of(card)` gives')


def check_cards(cards: Iterable[str], pack: Iterable[str], *, whole: bool = True) -> None:
    """Raise `Illegal` unless the cards of a fixed `deal` come from this pack, and are the `whole` of it."""
    dealt, there = Counter(cards), Counter(pack)
    wrong = {
        _UNKNOWN: [quote(card) for card in dealt if card not in there],
        _DOUBLED: [card for card in there if dealt[card] > there[card]],
        _MISSING: [card for card in there if whole and dealt[card] < there[card]],
    }
    faults = [fault.format(cards=", ".join(named[:_MOST_NAMED])) for fault, named in wrong.items() if named]
    if faults:
        told = Text("; ", " ; ").join(faults)
        raise Illegal(Text("In `deal`, {faults}.", "Dans `deal`, {faults}.").format(faults=told))


def _check_ranks(ranks: object) -> None:
    if not isinstance(ranks, str):
        raise TypeError(f"ranks are one string, not {quote(ranks)}. {_HOW_TO_WRITE_RANKS}")
    for rank in ranks.split():
        if rank not in _ANY_RANK:
            raise ValueError(f"{rank!r} is not a rank. {_HOW_TO_WRITE_RANKS}")


@frozen
class Order:
    """How cards rank, and how a hand is sorted: `Order("7 8 9 J Q K 10 A")`, lowest first.

    A hand is sorted by suit with the trumps last, or with `by_rank` as in Président. An ace that may end a
    run as well as begin one is written twice: `"A 2 3 4 5 6 7 8 9 10 J Q K A"`.
    """

    ranks: str = _RANKS[52]
    trumps: str | None = None
    """A suit, or `"T"` for Tarot's."""
    trump_ranks: str = ""
    """The ranks in the trump suit, if they differ."""
    by_rank: bool = False

    def __attrs_post_init__(self) -> None:
        _check_ranks(self.ranks)
        _check_ranks(self.trump_ranks)
        _check_suit(self.trumps)
        if self.trump_ranks and (missing := set(self.ranks.split()) - set(self.trump_ranks.split())):
            raise ValueError(f"`trump_ranks` lacks the rank {min(missing)!r}")

    def with_trumps(self, suit: str | None) -> "Order":
        """The same order, with this suit as trumps, or with none."""
        return self if suit == self.trumps else evolve(self, trumps=suit)

    def strength(self, card: str) -> int:
        """0 for the lowest rank, and so on up; every trump is above every other card. -1 without a rank."""
        return self._strengths.get(card, -1)

    def sorted(self, cards: Iterable[str]) -> list[str]:
        """The cards as a player holds them."""
        return sorted(cards, key=self._places.__getitem__)

    def sort_key(self, card: str) -> int:
        """A card's place in a sorted hand. One that has no rank, such as a joker, comes last."""
        return self._places[card]

    def winner(self, cards: Sequence[str]) -> int:
        """Which card of a trick wins, from 0: the highest trump, or the highest of the suit led.

        A joker or the Excuse sets no suit and does not win. Of two equal cards, the first does.
        """
        strengths = self._strengths
        best = cards[0]
        for card in cards[1:]:
            is_stronger = strengths.get(card, -1) > strengths.get(best, -1)
            if is_stronger and (card[-1] == best[-1] or card[-1] == self.trumps or best in SUITLESS):
                best = card
        return cards.index(best)

    @cached_property
    def _strengths(self) -> Mapping[str, int]:
        return _strengths(self)

    @cached_property
    def _places(self) -> Mapping[str, int]:
        return _places(self)


def check_ranked(cards: Iterable[str], order: Order) -> None:
    """A card whose rank was left out would lose every trick, and nobody would be told why."""
    if missing := _unranked(order).intersection(cards):
        raise ValueError(
            f"the pack has the rank {rank_of(min(missing))!r}, and Order({order.ranks!r}) lacks it"
        )


@lru_cache(maxsize=256)
def _unranked(order: Order) -> frozenset[str]:
    return EVERY_CARD.difference(_strengths(order), SUITLESS)


@lru_cache(maxsize=256)
def _strengths(order: Order) -> dict[str, int]:
    strengths = {card: number for number, card in enumerate(_TAROT_TRUMPS)}
    for suit in _SUITS:
        ranks = order.trump_ranks if suit == order.trumps and order.trump_ranks else order.ranks
        strengths |= {rank + suit: number for number, rank in enumerate(ranks.split())}
    above_all = len(_TAROT_TRUMPS)
    return {card: number + above_all * (card[-1] == order.trumps) for card, number in strengths.items()}


class _Places(dict[str, int]):
    def __missing__(self, card: str) -> int:
        return len(EVERY_CARD)


@lru_cache(maxsize=256)
def _places(order: Order) -> dict[str, int]:
    # Turning the suits round, until the trumps come last, keeps the colours alternating.
    cut = _SUITS.find(order.trumps) + 1 if order.trumps else 0
    suits = _SUITS[cut:] + _SUITS[:cut] + "T"

    def key(card: str) -> tuple[int, int]:
        suit, strength = suits.index(card[-1]), order.strength(card)
        return (strength, suit) if order.by_rank else (suit, strength)

    return _Places((card, place) for place, card in enumerate(sorted(_strengths(order), key=key)))
