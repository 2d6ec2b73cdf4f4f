"""Where cards lie, who sees them, and who remembers them.

A set of seats is a number with a bit for each. Beside each card of a place is the set of those who know that
it lies there: the place's viewers, and whoever saw it come. That memory must never tell more than was seen,
so when a card leaves a place unseen, those who missed it forget all that they knew of the place.
"""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from attrs import Factory, define

from brelan._game.game import Game
from brelan._game.parts import Part
from brelan._game.table import Table
from brelan._kit.packs import Order
from brelan._text import Text

NOBODY = 0
EVERYONE = -1

Cards = str | Iterable[str]


def several(cards: Cards) -> list[str]:
    """A copy, since the cards may be those of the very place that they are leaving."""
    return [cards] if isinstance(cards, str) else list(cards)


@define
class Place(Part):
    """Somewhere that cards lie, with the top one last. It reads like a list: `len`, `in`, `for`, `[-1]`.

    Change it only by its methods, which keep track of who knows what. None of these tells the table.
    """

    labels: ClassVar[dict[str, Text]] = {
        "stock": Text("Stock", "Pioche"),
        "discards": Text("Discards", "Défausse"),
        "pile": Text("Pile", "Pile"),
        "row": Text("Table", "Tapis"),
    }

    cards: list[str] = Factory(list)
    seen: list[int] = Factory(list)
    """For each card, the seats that know that it is here, a bit each. -1 is everyone."""
    viewers: int = NOBODY
    """The seats that see whatever lies here."""
    seat: int | None = None
    """Whose it is, if anyone's."""
    order: Order | None = None
    """The order in which it is kept sorted, if any."""
    lacks: frozenset[str] = frozenset()
    """Cards that everyone knows are not among its hidden ones, such as a suit that was not followed."""

    def __attrs_post_init__(self) -> None:
        self.seen += [self.viewers] * (len(self.cards) - len(self.seen))

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    def __getitem__(self, index: int) -> str:
        return self.cards[index]

    def move(self, cards: Cards, to: "Place") -> None:
        """Move these cards. Only those who see this place, or that one, see which they are."""
        cards = several(cards)
        witnesses = self.viewers | to.viewers
        # Where a whole place moves, there is no doubt about which cards went.
        is_whole = len(cards) == len(self.cards)
        seen = [self._pop(card) for card in cards]
        if not is_whole:
            seen = [NOBODY] * len(cards)
            self.seen = [seats & witnesses for seats in self.seen]
        to._put(cards, [seats | witnesses for seats in seen])

    def move_top(self, count: int, to: "Place") -> list[str]:
        """Move so many cards from the top, one by one, or all that there are. Returns them."""
        kept = max(0, len(self.cards) - count)
        cards, seen = self.cards[kept:][::-1], self.seen[kept:][::-1]
        del self.cards[kept:], self.seen[kept:]
        to._put(cards, seen)
        return cards

    def remove(self, cards: Cards) -> None:
        """Take cards out in everyone's sight."""
        for card in several(cards):
            self._pop(card)

    def add(self, cards: Cards) -> None:
        """Put cards on top in everyone's sight."""
        cards = several(cards)
        self._put(cards, [EVERYONE] * len(cards))

    def reveal(self, cards: Cards, to: Iterable[int] | None = None) -> None:
        """Let everyone, or only the seats in `to`, know that these cards are here."""
        seats = EVERYONE if to is None else sum(1 << seat for seat in set(to))
        wanted = several(cards)
        for index, card in enumerate(self.cards):
            if card in wanted:
                wanted.remove(card)
                self.seen[index] |= seats
        if wanted:
            raise ValueError(f"{wanted[0]!r} is not in this {type(self).__name__}")

    def shuffle(self, game: Game[Any]) -> None:
        """Shuffle it, after which nobody remembers where a card is."""
        game.table.random.shuffle(self.cards)
        self.seen = [self.viewers] * len(self.cards)

    def sort(self, order: Order | None = None) -> None:
        """Keep it sorted in this order from now on."""
        self.order = order = order or self.order
        if order is None:
            return
        if len(set(self.seen)) <= 1:
            self.cards = order.sorted(self.cards)
        else:
            pairs = sorted(self._with_who_knows(), key=lambda pair: order.sort_key(pair[0]))
            self.cards = [card for card, _ in pairs]
            self.seen = [seats for _, seats in pairs]

    def all_cards(self) -> Iterable[str]:
        return self.cards

    def known_cards(self, seat: int | None) -> list[str]:
        pairs = self._with_who_knows()
        return [card for card, seats in pairs if (seats == EVERYONE if seat is None else seats >> seat & 1)]

    def clear(self, players: int) -> None:
        self.cards = []
        self.seen = []
        self.lacks = frozenset()

    def _with_who_knows(self) -> Iterator[tuple[str, int]]:
        if len(self.cards) != len(self.seen):
            raise ValueError(
                f"the `cards` of a {type(self).__name__} were changed directly; use `move`, `add` or `remove`"
            )
        return zip(self.cards, self.seen, strict=True)

    def _pop(self, card: str) -> int:
        """Take a card out, and return who knew that it was here."""
        try:
            index = self.cards.index(card)
        except ValueError:
            raise ValueError(f"{card!r} is not in this {type(self).__name__}") from None
        del self.cards[index]
        knew = self.seen.pop(index)
        if card in self.cards:
            # Twins cannot be told apart, so each seat knows of one fewer, whichever it was that left.
            for index, twin in enumerate(self.cards):
                if twin == card:
                    knew, self.seen[index] = knew | self.seen[index], knew & self.seen[index]
        return knew

    def _put(self, cards: list[str], seen: list[int]) -> None:
        seen = [seats | self.viewers for seats in seen]
        self.cards += cards
        self.seen += seen
        if self.lacks and any(seats != EVERYONE for seats in seen):
            self.lacks = frozenset()
        if self.order is not None:
            self.sort()


@define
class Stock(Place):
    """Cards face down in the middle. Everyone sees how many, and nobody sees which."""

    def refill(self, game: Game[Any], pile: Place, keep: int = 1) -> None:
        """Shuffle a pile into it, all but the `keep` cards on top."""
        pile.move(pile.cards[: max(0, len(pile) - keep)], self)
        self.shuffle(game)

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view.setdefault("stocks", {})[name] = len(self.cards)


@define
class Pile(Place):
    """Cards face up, one on another. The top one is on show, and everyone remembers the others."""

    viewers: int = EVERYONE

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view.setdefault("piles", {})[name] = self.cards[-1:]


@define
class Row(Place):
    """Cards face up, side by side. A player can tap each one."""

    viewers: int = EVERYONE

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view.setdefault("rows", {})[name] = self.cards
        view.setdefault("piles", {})[name] = self.cards  # for clients that know no rows


@define
class Packets(Part):
    """A face-down place before each seat, as `packets[seat]`: for cards that were won, or are being passed.

    The view has their sizes, under the field's name. Put that name in `per_seat` to show them at the seats.
    """

    places: list[Place] = Factory(list)

    def __getitem__(self, seat: int) -> Place:
        return self.places[seat]

    def __iter__(self) -> Iterator[Place]:
        return iter(self.places)

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view[name] = [len(place) for place in self.places]

    def all_cards(self) -> Iterable[str]:
        return [card for place in self.places for card in place]

    def known_cards(self, seat: int | None) -> Iterable[str]:
        return [card for place in self.places for card in place.known_cards(seat)]

    def clear(self, players: int) -> None:
        self.places = [Place(seat=seat) for seat in range(players)]
