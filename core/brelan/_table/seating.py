"""The commands that seat people, and follow their coming and going."""

from itertools import count
from typing import NamedTuple

from brelan._errors import Refused
from brelan._table.clocks import AWAY
from brelan._table.commands import OVER, Command, go_away
from brelan._table.sitting import Sitting, Ticket
from brelan._table.table import Player
from brelan._text import Text, unknown

# Seat numbers are not reused in a game, and every view lists them all.
MAX_SEATS_EVER = 100
# The court cards of the French pack.
_BOT_NAMES = ["Hector", "Judith", "Lahire", "Pallas", "Ogier", "Rachel", "Lancelot", "Argine"]
_BOT_NAMES += ["David", "Charles", "César", "Alexandre"]
_FULL = Text("Every seat is taken. You can watch.", "Toutes les places sont prises. Vous pouvez regarder.")
_STARTED = Text(
    "The game has started. You can watch, or ask the host for a bot’s seat.",
    "La partie a commencé. Vous pouvez regarder, ou demander à l’hôte la place d’un robot.",
)


def _distinct(sitting: Sitting, name: str, seat: int | None = None) -> str:
    """Players are named in speech and in the log, so two at one table never share a name."""
    players = sitting.state.players
    taken = {
        player.name.casefold() for other, player in enumerate(players) if not player.gone and other != seat
    }
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _bot_name(sitting: Sitting) -> str:
    return next((n for n in _BOT_NAMES if _distinct(sitting, n) == n), _distinct(sitting, _BOT_NAMES[0]))


def next_seat(sitting: Sitting) -> int:
    players = sitting.state.players
    vacant = (seat for seat, player in enumerate(players) if player.gone)
    return next(vacant, len(players)) if sitting.state.phase == "waiting" else len(players)


class Join(NamedTuple):
    name: str
    token: bytes
    bot: str | None = None

    def check(self, sitting: Sitting) -> Command:
        state, game = sitting.state, sitting.game_class
        if self.bot is not None and self.bot not in game.bots:
            raise Refused("not_found", unknown("bot level", self.bot, game.bots))
        if state.phase == "finished":
            raise Refused("table_full", OVER)
        if state.phase == "playing" and not game.drop_in:
            raise Refused("table_full", _STARTED)
        if len(sitting.table.seats) >= state.capacity or next_seat(sitting) >= MAX_SEATS_EVER:
            raise Refused("table_full", _FULL)
        return self._replace(name=_distinct(sitting, self.name) if self.name else _bot_name(sitting))

    def apply(self, sitting: Sitting) -> None:
        seat = next_seat(sitting)
        sitting.state.players[seat : seat + 1] = [Player(self.name, self.bot)]
        sitting.state.tickets[seat : seat + 1] = [Ticket(self.token, connected=True)]
        sitting.table.emit("joined", seat=seat, name=self.name)
        if game := sitting.running:
            sitting.table.turn.sit_in(seat)
            game.joined(seat)


def close_ranks(sitting: Sitting) -> None:
    """Before the start, deal with the gaps left by those who did not stay.

    A person keeps the number that `join` gave them, so only bots move down. A game that needs every seat
    gets a bot in each gap that remains.
    """
    players, tickets = sitting.state.players, sitting.state.tickets
    while True:
        while players[-1].gone:
            del players[-1], tickets[-1]
        gap = next_seat(sitting)
        if gap == len(players):
            return
        if players[-1].bot:
            players[gap], tickets[gap] = players.pop(), tickets.pop()
        elif sitting.game_class.drop_in:
            return
        else:
            Join(_bot_name(sitting), b"", next(iter(sitting.game_class.bots))).apply(sitting)


class Return(NamedTuple):
    """Someone shows a seat's token. If a bot had the seat, it is theirs from now on."""

    seat: int
    name: str

    def check(self, sitting: Sitting) -> Command:
        sitting.player(self.seat)
        return self

    def apply(self, sitting: Sitting) -> None:
        player = sitting.player(self.seat)
        sitting.state.tickets[self.seat].connected = True
        sitting.table.clocks.cancel(f"{AWAY}{self.seat}")
        if player.bot:
            was, player.name, player.bot = player.name, _distinct(sitting, self.name, self.seat), None
            sitting.table.emit("replaced", seat=self.seat, name=player.name, was=was)
        _come_back(sitting, self.seat)


def _come_back(sitting: Sitting, seat: int) -> None:
    player = sitting.player(seat)
    if player.away:
        player.away = False
        if game := sitting.running:
            sitting.table.emit("back", seat=seat)
            game.back(seat)


class Disconnect(NamedTuple):
    """A connection ended: with `leave` if `on_purpose`. A dropped one is given `away_seconds` to return."""

    seat: int
    on_purpose: bool

    def check(self, sitting: Sitting) -> Command:
        sitting.player(self.seat)
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.state.tickets[self.seat].connected = False
        if sitting.state.phase == "finished":
            return
        if self.on_purpose and sitting.state.phase == "waiting":
            sitting.give_up(self.seat)
        elif self.on_purpose or not sitting.options.away_seconds:
            go_away(sitting, self.seat)
        else:
            sitting.table.clocks.set(f"{AWAY}{self.seat}", sitting.options.away_seconds)


class Remove(NamedTuple):
    """The host sends a player or a bot away. Where the game needs the seat filled, a bot takes it."""

    seat: int

    def check(self, sitting: Sitting) -> Command:
        if sitting.player(self.seat).bot and sitting.running and not sitting.game_class.drop_in:
            raise Refused(
                "bad_request", "This game needs every seat. Give the bot's seat to someone instead."
            )
        return self

    def apply(self, sitting: Sitting) -> None:
        if sitting.game_class.drop_in or not sitting.running:
            sitting.give_up(self.seat)
            return
        player = sitting.player(self.seat)
        was, player.name = player.name, _bot_name(sitting)
        player.bot, player.muted = next(iter(sitting.game_class.bots)), False
        sitting.state.tickets[self.seat] = Ticket(connected=True)
        sitting.table.clocks.cancel(f"{AWAY}{self.seat}")
        sitting.table.emit("replaced", seat=self.seat, name=player.name, was=was)
        _come_back(sitting, self.seat)


class Mute(NamedTuple):
    seat: int
    muted: bool

    def check(self, sitting: Sitting) -> Command:
        sitting.player(self.seat)
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.player(self.seat).muted = self.muted


class NewToken(NamedTuple):
    seat: int
    token: bytes

    def check(self, sitting: Sitting) -> Command:
        # Otherwise a host could look at any hand by taking its seat for a moment.
        if not sitting.player(self.seat).bot and sitting.state.tickets[self.seat].connected:
            raise Refused(
                "bad_request", "That player is connected. A seat's link is issued only to an empty chair."
            )
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.state.tickets[self.seat].token = self.token
        sitting.table.emit("link_issued", seat=self.seat)
