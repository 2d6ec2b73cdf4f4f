"""Tricks: the one on the cloth, and those that have been taken."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, ClassVar

from attrs import Factory, define, frozen

from brelan._game.game import Game
from brelan._game.parts import Part, cards_in
from brelan._game.table import Table
from brelan._kit.duties import Duties, given_away
from brelan._kit.hands import Hand, tell
from brelan._kit.packs import Order, check_ranked
from brelan._kit.places import Cards, several
from brelan._text import Text

_ONE_TRICK = Text("1 trick", "1 pli")
_TRICKS = Text("{count} tricks", "{count} plis")


@frozen
class Trick:
    """A trick that has been taken. `seats` has the player of each of its `cards`."""

    cards: tuple[str, ...]
    seats: tuple[int, ...]
    winner: int


@define
class Tricks(Part):
    """The tricks of a deal. `cards` are those of the trick in play, and `seats` says who played each."""

    texts: ClassVar[dict[str, Any]] = {
        "trick": Text("{winner:seat} takes the trick.", "{winner:seat} remporte le pli.")
    }
    labels: ClassVar[dict[str, Text]] = {"trick": Text("Trick", "Pli")}

    order: Order = Order()
    cards: list[str] = Factory(list)
    seats: list[int] = Factory(list)
    taken: list[Trick] = Factory(list)
    _to_beat: int | None = None

    def start(self, game: Game[Any], leader: int, order: Order) -> None:
        """Begin the play, with this order of cards and its trumps, and give the turn to the leader."""
        check_ranked(cards_in(game), order)
        self.order = order
        game.table.turn.give(leader)

    @property
    def winning(self) -> int | None:
        """The seat that would take the trick as it stands. None before the lead."""
        return self.seats[self.order.winner(self.cards)] if self.cards else None

    def play(self, game: Game[Any], hand: Hand, card: str, duties: Duties = ()) -> Trick | None:
        """Play a card, and pass the turn on. After the last card, the trick is taken and returned.

        Give the `duties` that made the offer, so that bots can tell what the card gives away.
        """
        # A search plays thousands of cards for each move, so this does the work of `lay` in fewer steps.
        lacked = given_away(card, duties)
        if lacked and not lacked <= hand.lacks:
            hand.lacks |= lacked
        hand.remove(card)
        self.cards.append(card)
        self.seats.append(hand.seat)
        table = game.table
        if not table.simulated:
            tell(game, "played", [card], seat=hand.seat)
        following = table.turn.after(hand.seat)
        if following not in self.seats:
            table.turn.give(following)
            return None
        return self.take(game, self.seats[self.order.winner(self.cards)])

    def lay(self, game: Game[Any], hand: Hand, cards: Cards, *, to_beat: bool = False) -> None:
        """Only add cards to the trick, for a game that decides by itself who is next and who takes it.

        With `to_beat`, they stand out as the best so far.
        """
        if to_beat:
            self._to_beat = hand.seat
        cards = several(cards)
        hand.remove(cards)
        self.cards += cards
        self.seats += [hand.seat] * len(cards)
        tell(game, "played", cards, seat=hand.seat)

    def take(self, game: Game[Any], winner: int) -> Trick:
        """Give the trick to a seat, with the turn. It stays on show until the next is led."""
        trick = Trick(tuple(self.cards), tuple(self.seats), winner)
        self.taken.append(trick)
        self.cards = []
        self.seats = []
        self._to_beat = None
        game.table.emit("trick", winner=winner)
        game.table.turn.give(winner)
        return trick

    def cards_won(self, *seats: int) -> list[str]:
        """The cards of the tricks that these seats have taken."""
        return [card for trick in self.taken if trick.winner in seats for card in trick.cards]

    def count(self, *seats: int) -> int:
        """How many tricks these seats have taken."""
        return sum(trick.winner in seats for trick in self.taken)

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view["trumps"] = self.order.trumps
        if self.taken:
            last = self.taken[-1]
            view["trick"] = view["last_trick"] = {
                "plays": _plays(last.seats, last.cards),
                "winner": last.winner,
            }
            view["notes"] = [_note(self.count(seat)) for seat in range(len(table.players))]
        if self.cards:
            view["trick"] = {"plays": _plays(self.seats, self.cards), "winner": self._to_beat}
        if self.cards or self.taken:
            # For clients that know no tricks.
            view.setdefault("piles", {})["trick"] = self.cards or self.taken[-1].cards

    def all_cards(self) -> Iterable[str]:
        return [*self.cards, *(card for trick in self.taken for card in trick.cards)]

    def clear(self, players: int) -> None:
        self.order = self.order.with_trumps(None)
        self.cards = []
        self.seats = []
        self.taken = []
        self._to_beat = None


def _plays(seats: Sequence[int], cards: Sequence[str]) -> list[dict[str, Any]]:
    by_seat = groupby(zip(seats, cards, strict=True), key=lambda play: play[0])
    return [{"seat": seat, "cards": [card for _, card in plays]} for seat, plays in by_seat]


def _note(count: int) -> Text | None:
    return None if count == 0 else _ONE_TRICK if count == 1 else _TRICKS.format(count=count)
