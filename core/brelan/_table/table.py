"""The table as a game sees it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from attrs import define

from brelan._packing import pack
from brelan._table.chance import Chance
from brelan._table.clocks import Clocks
from brelan._table.rules import Rules
from brelan._table.turn import Turn

if TYPE_CHECKING:
    from brelan._table.sitting import Sitting


@define
class Player:
    """Who holds a seat. A game reads this and never writes it."""

    name: str
    bot: str | None = None
    """The level, for a bot."""
    away: bool = False
    gone: bool = False
    """The seat was given up. Its number is not used again."""
    muted: bool = False
    """The host has silenced them: their chat is refused, and a game should pass on none of their words."""


class Table:
    """A game's `self.table`: everything that is not the game's own rules."""

    __slots__ = ("_sitting", "clocks", "players", "random", "rules", "turn")
    players: Sequence[Player]
    """By seat."""
    turn: Turn
    clocks: Clocks
    random: Chance
    rules: Rules

    def __init__(self, sitting: "Sitting") -> None:
        self._sitting = sitting

    @property
    def seats(self) -> list[int]:
        """The seats that have a player."""
        return [seat for seat, player in enumerate(self.players) if not player.gone]

    @property
    def now(self) -> float:
        """Seconds of table time, which stands still while the table is paused, empty or stopped."""
        return self._sitting.state.clocks.now

    def emit(self, kind: str, /, *, to: int | Iterable[int] | None = None, **fields: object) -> None:
        """Tell everyone what happened, or only the seats in `to`. Replays and bots are built from events."""
        audience = None if to is None else (to,) if isinstance(to, int) else tuple(sorted(set(to)))
        self._sitting.events.append((audience, pack({"kind": kind, **fields})))

    def finish(self) -> None:
        """End the game."""
        self._sitting.finish()

    def stand_in(self, seat: int) -> None:
        """Have a bot make this seat's next move, unless its player gets there first."""
        self._sitting.state.tickets[seat].stand_in = True
        self._sitting.seats_changed = True

    def give_up(self, seat: int) -> None:
        """In a `drop_in` game: take a seat away from its player for good. This calls `Game.gone`."""
        self._sitting.give_up(seat)

    def start_job(self, name: str, function: Callable[[Any], Any], data: object) -> None:
        """Run a module-level `function(data)` in a worker; `Game.job_done` gets the result.

        The data and the result are plain data. A job that a restart cuts short is run again, and a new job
        replaces an unfinished one of the same name.
        """
        self._sitting.start_job(name, f"{function.__module__}:{function.__qualname__}", pack(data))
