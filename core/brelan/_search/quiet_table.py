"""The table of a simulation. It tells nobody anything, and no clock runs against a player."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from brelan._game.clocks import ClockState
from brelan._game.game import Game
from brelan._game.jobs import run_job
from brelan._game.parts import winners_of
from brelan._game.table import Audience, Table
from brelan._game.turn import Turn, TurnState
from brelan._packing import pack, unpack
from brelan._rules.rule import Rule
from brelan._rules.rule_set import Change
from brelan._text import Text


class QuietTable(Table):
    __slots__ = ()

    simulated = True

    def emit(self, kind: str, /, *, to: int | Iterable[int] | None = None, **fields: object) -> None:
        pass


class UntimedTurn(Turn):
    __slots__ = ()

    def give(self, *seats: int) -> None:
        state = self._state
        state.seats = seats
        state.skips = 0
        state.again = False
        if seats:
            state.last = seats[0]

    def start_clock(self, seconds: float | None = None) -> None:
        pass

    def stop_clock(self) -> None:
        pass


class QuietCore:
    """What a simulated game's wishes come to. It stands where a real table has its `TableModel`."""

    __slots__ = ("clocks", "events", "finished", "game", "jobs", "turn", "winners")

    def __init__(self, game: Game[Any], turn: TurnState, clocks: ClockState) -> None:
        self.game = game
        self.turn = turn
        self.clocks = clocks
        self.finished = False
        self.winners: list[int] | None = None
        self.jobs: dict[str, tuple[str, bytes]] = {}
        self.events: list[tuple[Audience, bytes]] = []
        """None comes from a `QuietTable`."""

    @property
    def now(self) -> float:
        return self.clocks.now

    @property
    def version(self) -> int:
        return self.game.version

    def add_remark(self, words: Text) -> None:
        pass

    def add_event(self, audience: Audience, event: bytes) -> None:
        self.events.append((audience, event))

    def finish(self, winners: list[int] | None = None) -> None:
        if self.finished:
            return
        self.finished = True
        self.game.closing()
        self.winners = winners_of(self.game) if winners is None else winners
        self.turn.seats = ()
        self.clocks.deadlines.clear()
        self.jobs.clear()

    def wait_for_readers(self, timer: str, longest: float, label: Text | None) -> None:
        pass

    def stand_in(self, seat: int) -> None:
        pass

    def give_up(self, seat: int) -> None:
        table = self.game.table
        table.players = [
            evolve(player, gone=True) if other == seat else player
            for other, player in enumerate(table.players)
        ]
        self.game.gone(seat)
        table.turn.sit_out(seat)

    def start_job(self, name: str, function: str, data: bytes) -> None:
        self.jobs[name] = (function, data)

    def rules_changed(self, rule: Rule | None, change: Change) -> None:
        if rule is None:
            return
        if change in ("added", "reloaded"):
            self.game.rule_added(rule)
        else:
            self.game.rule_removed(rule, change == "failed")

    def wait(self) -> bool:
        """End a job, or else let the next timer run out. False if there is neither."""
        deadlines = self.clocks.deadlines
        if self.jobs:
            name = next(iter(self.jobs))
            function, data = self.jobs.pop(name)
            self.game.job_done(name, unpack(pack(run_job(type(self.game), function, unpack(data)))))
        elif deadlines:
            name = min(deadlines, key=deadlines.__getitem__)
            self.clocks.now = max(self.clocks.now, deadlines.pop(name))
            self.game.timer(name)
        else:
            return False
        return True
