"""The commands of play. Those about seats are in seating.py, and the host's in hosting.py.

A command's `check` changes nothing: it raises `Refused`, or returns the command as it will be applied and
journaled. The journal holds a command's class name and its fields in order, so both are part of the stored
format: add fields last, with defaults.
"""

from typing import Any, NamedTuple, Protocol

from brelan._errors import Refused
from brelan._game.game import Game
from brelan._game.offers import Action, match, mismatch
from brelan._table.clocks import AWAY, TURN
from brelan._table.sitting import SPECTATORS, Sitting
from brelan._text import Text

_NOT_STARTED = Text("The game has not started.", "La partie n’a pas commencé.")
OVER = Text("The game is over.", "La partie est finie.")
_PAUSED = Text("The game is paused.", "La partie est en pause.")
_NOT_YOUR_TURN = Text("It is not your turn.", "Ce n’est pas votre tour.")
_MUTED = Text("The host has muted you.", "L’hôte vous a retiré la parole.")


class Command(Protocol):
    def check(self, sitting: Sitting) -> "Command": ...

    def apply(self, sitting: Sitting) -> None: ...


def game_in_play(sitting: Sitting) -> Game[Any]:
    game, state = sitting.game, sitting.state
    if game is None or state.phase != "playing":
        raise Refused("illegal_action", OVER if state.phase == "finished" else _NOT_STARTED)
    return game


class Act(NamedTuple):
    seat: int
    action: Action
    by_bot: bool = False

    def check(self, sitting: Sitting) -> Command:
        game, seat = game_in_play(sitting), self.seat
        if sitting.state.paused:
            raise Refused("illegal_action", _PAUSED)
        sitting.player(seat)
        may_act = game.out_of_turn or seat in sitting.state.turn.seats
        offers = game.offers(seat) if may_act else ()
        if action := match(offers, self.action):
            return Act(seat, action, self.by_bot)
        # These two get the action unchecked. A wrong type in it is the client's fault, not the game's.
        try:
            meant = game.understand(seat, self.action)
            if meant is not None and (action := match(offers, meant)):
                return Act(seat, action, self.by_bot)
            reason = game.explain(seat, self.action)
        except (TypeError, LookupError, ValueError, AttributeError):
            reason = None
        raise Refused(
            "illegal_action", reason or (mismatch(offers, self.action) if may_act else _NOT_YOUR_TURN)
        )

    def apply(self, sitting: Sitting) -> None:
        ticket = sitting.state.tickets[self.seat]
        if not self.by_bot:
            ticket.n += 1
        if ticket.stand_in:
            ticket.stand_in, sitting.seats_changed = False, True
        game_in_play(sitting).act(self.seat, self.action)


class SimpleMove(NamedTuple):
    """Stands for the move that the game makes for a bot that failed. It is journaled as that `Act`."""

    seat: int

    def check(self, sitting: Sitting) -> Command:
        action = game_in_play(sitting).simple_move(self.seat)
        if action is None:
            raise Refused("illegal_action", _NOT_YOUR_TURN)
        return Act(self.seat, action, by_bot=True).check(sitting)

    def apply(self, sitting: Sitting) -> None:
        self.check(sitting).apply(sitting)


class Chat(NamedTuple):
    seat: int
    words: str
    name: str = ""

    def check(self, sitting: Sitting) -> Command:
        if self.seat != SPECTATORS and sitting.player(self.seat).muted:
            raise Refused("unauthorized", _MUTED)
        return self

    def apply(self, sitting: Sitting) -> None:
        if self.seat == SPECTATORS:
            sitting.table.emit("chat", to=SPECTATORS, name=self.name, words=self.words)
        elif (game := sitting.running) and not sitting.state.paused:
            game.chat(self.seat, self.words)
        else:
            sitting.table.emit("chat", seat=self.seat, words=self.words)


def go_away(sitting: Sitting, seat: int) -> None:
    player = sitting.state.players[seat]
    sitting.table.clocks.cancel(f"{AWAY}{seat}")
    sitting.seats_changed = True
    if not player.away:
        player.away = True
        if game := sitting.running:
            sitting.table.emit("away", seat=seat)
            game.away(seat)


class Timer(NamedTuple):
    name: str

    def check(self, sitting: Sitting) -> Command:
        if self.name not in sitting.state.clocks.deadlines:
            raise Refused("not_found", f"No timer {self.name!r} is running.")
        return self

    def apply(self, sitting: Sitting) -> None:
        clocks, turn = sitting.state.clocks, sitting.table.turn
        clocks.now = max(clocks.now, clocks.deadlines.pop(self.name))
        if self.name.startswith(AWAY):
            go_away(sitting, int(self.name.removeprefix(AWAY)))
        elif self.name != TURN:
            game_in_play(sitting).timer(self.name)
        else:
            for seat in turn.seats:
                # A clock that is running again belongs to a new turn.
                if seat in turn and TURN not in clocks.deadlines:
                    game_in_play(sitting).timed_out(seat)


class Tick(NamedTuple):
    """Only notes the time, so that a server which stops leaves each clock where it stood."""

    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        pass


class JobDone(NamedTuple):
    name: str
    number: int
    result: Any

    def check(self, sitting: Sitting) -> Command:
        job = sitting.state.jobs.get(self.name)
        if job is None or job.number != self.number:
            raise Refused("not_found", f"Job {self.name!r} is no longer wanted.")
        return self

    def apply(self, sitting: Sitting) -> None:
        del sitting.state.jobs[self.name]
        game_in_play(sitting).job_done(self.name, self.result)
