"""Sets and runs: finding them in a hand, judging them, and laying them on the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, ClassVar

from attrs import Factory, define, evolve, frozen

from brelan._game.game import Game
from brelan._game.parts import Part
from brelan._game.table import Table
from brelan._kit.hands import Hand, sentences, tell
from brelan._kit.packs import JOKER, Order, rank_of, suit_of
from brelan._kit.places import Cards, several
from brelan._text import Text

_TOO_FEW = Text("A meld needs at least {least} cards.", "Une combinaison compte au moins {least} cartes.")
_NO_MELD = Text(
    "A meld is cards of one rank, or cards of one suit that follow each other.",
    "Une combinaison réunit des cartes de même valeur, ou des cartes de même couleur qui se suivent.",
)


def sets(cards: Iterable[str], least: int = 3, most: int = 4) -> list[list[str]]:
    """Every group of `least` to `most` of these cards that are of one rank. A joker is not wild here."""
    by_rank: dict[str, list[str]] = {}
    for card in cards:
        by_rank.setdefault(rank_of(card), []).append(card)
    return [
        list(group)
        for same in by_rank.values()
        for size in range(least, min(most, len(same)) + 1)
        for group in dict.fromkeys(combinations(same, size))
    ]


def runs(cards: Iterable[str], order: Order, least: int = 3) -> list[list[str]]:
    """Every sequence of at least `least` of these cards in one suit. A joker is not wild here."""
    held = set(cards)
    ranks = order.ranks.split()
    found = []
    for suit in sorted({suit_of(card) for card in held}):
        run: list[str] = []
        for rank in ranks:
            card = rank + suit
            if card in held:
                run = [*(run[1:] if card in run else run), card]  # one ace cannot be at both ends
                found += [run[start:] for start in range(len(run) - least + 1)]
            else:
                run = []
    return found


def is_set(cards: Sequence[str]) -> bool:
    """Whether these cards are all of one rank. Jokers are wild."""
    return len({rank_of(card) for card in cards if card != JOKER}) == 1


def is_run(cards: Sequence[str], order: Order) -> bool:
    """Whether these cards, in any order, make a sequence in one suit. Jokers are wild."""
    return _as_run(cards, order) is not None


def why_no_meld(cards: Sequence[str], order: Order, least: int = 3) -> Text | None:
    """Why these cards are neither a set nor a run, or None if they are one: a judge for `some_of`."""
    if len(cards) < least:
        return _TOO_FEW.format(least=least)
    return None if is_set(cards) or is_run(cards, order) else _NO_MELD


def _as_run(cards: Sequence[str], order: Order) -> list[str] | None:
    """The cards in sequence, with each joker in the place that it fills."""
    natural = [card for card in cards if card != JOKER]
    if len({suit_of(card) for card in natural}) != 1 or len(set(natural)) < len(natural):
        return None
    whole = [rank + suit_of(natural[0]) for rank in order.ranks.split()]
    for start in reversed(range(len(whole) - len(cards) + 1)):
        run = whole[start : start + len(cards)]
        if set(natural) <= set(run) and len(set(run)) == len(run):
            return [card if card in natural else JOKER for card in run]
    return None


def arrangements(cards: Iterable[str], order: Order) -> Iterator[tuple[list[list[str]], list[str]]]:
    """Every way to sort a hand into sets and runs of three or more, each as the melds and the cards left."""
    cards = list(cards)
    melds = sets(cards) + runs(cards, order)

    def extend(laid: list[list[str]], left: list[str], start: int) -> Iterator[Any]:
        yield laid, left
        held = set(left)
        for index in range(start, len(melds)):
            if held.issuperset(meld := melds[index]) and (rest := _without(left, meld)) is not None:
                yield from extend([*laid, meld], rest, index)

    return extend([], cards, 0)


def _without(cards: list[str], meld: list[str]) -> list[str] | None:
    rest = [card for card in cards if card not in meld]
    if len(rest) + len(meld) == len(cards) and len(set(meld)) == len(meld):
        return rest
    held, wanted = Counter(cards), Counter(meld)  # with several packs, twins have to be counted
    return list((held - wanted).elements()) if wanted <= held else None


@frozen
class Meld:
    """Cards that a `seat` has laid together."""

    seat: int
    cards: tuple[str, ...]


@define
class Melds(Part):
    """The melds on the table, face up. It reads like a list, whose indexes are those of an offer's `meld`."""

    texts: ClassVar[dict[str, Any]] = {
        "melded": sentences(Text("{{seat}} lays down {what}.", "{{seat}} pose{what}.")),
        "laid_off": sentences(Text("{{seat}} lays off {what}.", "{{seat}} ajoute{what}.")),
    }
    labels: ClassVar[dict[str, Text]] = {
        "meld": Text("Meld", "Poser"),
        "lay_off": Text("Lay off", "Ajouter"),
    }

    laid: list[Meld] = Factory(list)

    def __len__(self) -> int:
        return len(self.laid)

    def __iter__(self) -> Iterator[Meld]:
        return iter(self.laid)

    def __getitem__(self, index: int) -> Meld:
        return self.laid[index]

    def lay(self, game: Game[Any], hand: Hand, cards: Cards) -> None:
        """Lay cards from a hand as a new meld. Whether they make one is for the offer to say."""
        cards = _arranged(several(cards), hand)
        hand.remove(cards)
        self.laid.append(Meld(hand.seat, tuple(cards)))
        tell(game, "melded", cards, seat=hand.seat)

    def fitting(self, card: str, order: Order) -> list[int]:
        """The melds that would still be a run or a set with this card added: first the runs."""
        longer = list(enumerate([*meld.cards, card] for meld in self.laid))
        as_runs = [index for index, cards in longer if is_run(cards, order)]
        return as_runs + [index for index, cards in longer if is_set(cards) and index not in as_runs]

    def lay_off(self, game: Game[Any], hand: Hand, cards: Cards, index: int) -> None:
        """Add cards from a hand to a meld."""
        cards = several(cards)
        hand.remove(cards)
        meld = self.laid[index]
        self.laid[index] = evolve(meld, cards=tuple(_arranged([*meld.cards, *cards], hand)))
        tell(game, "laid_off", cards, seat=hand.seat)

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        # Ahead of any hand that is on show, so that an index means the same to a client as it does here.
        view["melds"] = [{"cards": meld.cards, "seat": meld.seat} for meld in self.laid] + view.get(
            "melds", []
        )

    def all_cards(self) -> Iterable[str]:
        return [card for meld in self.laid for card in meld.cards]

    def clear(self, players: int) -> None:
        self.laid = []


def _arranged(cards: list[str], hand: Hand) -> list[str]:
    order = hand.order or Order()
    return _as_run(cards, order) or order.sorted(cards)
