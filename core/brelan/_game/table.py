"""The table as a game sees it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Protocol

from attrs import define

from brelan._game.chance import Chance
from brelan._game.clocks import Clocks
from brelan._game.turn import Turn
from brelan._packing import pack
from brelan._rules.rules import Rules
from brelan._text import Text

Audience = tuple[int, ...] | None
"""The seats that an event is for. None is everyone."""
SPECTATORS = -1
"""Stands where a seat would, for everyone who only watches."""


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
    typing: bool = False
    """Their client says that they are typing or filling in a form. An action or a line ends that."""
    dropped: bool = False
    """Their connection was lost without a `leave`, and they have yet to return."""
    reads: bool = False
    """Their client says that a person reads its screen, so a game may wait while they read a score."""
    holder: int = 0
    """Tells apart the people who have had this seat by the host's links. Each keeps their number.

    The hand goes with the seat. Store this with any secret that is a person's own, such as an invention.
    """


class TableCore(Protocol):
    """What a `Table` passes a game's wishes on to."""

    @property
    def now(self) -> float: ...

    @property
    def version(self) -> int: ...

    def add_event(self, audience: Audience, event: bytes) -> None: ...

    def add_remark(self, words: Text) -> None: ...

    def finish(self, winners: list[int] | None = None) -> None: ...

    def wait_for_readers(self, timer: str, longest: float, label: Text | None) -> None: ...

    def stand_in(self, seat: int) -> None: ...

    def give_up(self, seat: int) -> None: ...

    def start_job(self, name: str, function: str, data: bytes) -> None: ...


class Table:
    """A game's `self.table`: everything that is not the game's own rules.

    `players` is by seat. `turn` says who is to act, `clocks` holds the timers, `random` is the only chance
    that a game may use, and `rules` are the house rules. The core makes it; a game never does.
    """

    __slots__ = ("_core", "clocks", "players", "random", "rules", "turn")

    simulated: ClassVar[bool] = False
    """True in a simulation, where events go nowhere. A game may then skip the work of wording them."""

    def __init__(
        self,
        core: TableCore,
        players: Sequence[Player],
        turn: Turn,
        clocks: Clocks,
        random: Chance,
        rules: Rules,
    ) -> None:
        self._core = core
        self.players = players
        self.turn = turn
        self.clocks = clocks
        self.random = random
        self.rules = rules

    @property
    def seats(self) -> list[int]:
        """The seats that have a player."""
        return [seat for seat, player in enumerate(self.players) if not player.gone]

    @property
    def now(self) -> float:
        """Seconds of table time, which stands still while the table is paused, empty or stopped."""
        return self._core.now

    @property
    def version(self) -> int:
        """The game's `version`, but the older one while the steps that it left in a crash are replayed.

        A game that corrects a ruling can rule as it used to for those steps, so that they still replay.
        """
        return self._core.version

    def emit(self, kind: str, /, *, to: int | Iterable[int] | None = None, **fields: object) -> None:
        """Tell everyone what happened, or only the seats in `to`. Replays and bots are built from events.

        The fields are plain data or `Text`, and are copied at once. Anything else raises `TypeError`.
        """
        audience: Audience = None
        if to is not None:
            audience = (to,) if isinstance(to, int) else tuple(sorted(set(to)))
        self._core.add_event(audience, pack({"kind": kind, **fields}))

    def remark(self, words: Text) -> None:
        """Explain the event that was just emitted, to the players who replay the finished game.

        Nobody is told during play, and nothing is stored, so it may give away a secret.
        """
        self._core.add_remark(words)

    def finish(self, winners: Iterable[int] | None = None) -> None:
        """End the game. This calls `Game.closing`, then drops the turn, the timers and the jobs.

        `winners` are announced, and put in the view: no seat at all is a draw. Without them, a game that has
        the kit's `Sheet` is won by its best total.
        """
        self._core.finish(None if winners is None else sorted(winners))

    def let_read(self, timer: str, seconds: float, longest: float = 60, label: Text | None = None) -> None:
        """Take the turn away, leave the table to be read, and then call `Game.timer` with this name.

        That is after `seconds`. But where people are playing, it is once each has pressed a button, or after
        the `longest` wait. The core makes that offer, with this `label`: `offers` and `act` never see it.
        """
        self.turn.give()
        self.clocks.set(timer, seconds)
        if longest > seconds:
            self._core.wait_for_readers(timer, longest, label)

    def stand_in(self, seat: int) -> None:
        """Have a bot make this seat's next move, unless its player gets there first."""
        self._core.stand_in(seat)

    def give_up(self, seat: int) -> None:
        """In a `drop_in` game: take a seat away from its player for good. This calls `Game.gone`."""
        self._core.give_up(seat)

    def start_job(self, name: str, function: Callable[[Any], Any], data: object) -> None:
        """Run a module-level `function(data)` in a worker; `Game.job_done` gets the result.

        The data and the result are plain data. A job that a restart cuts short is run again, and a new job
        replaces an unfinished one of the same name.
        """
        self._core.start_job(name, f"{function.__module__}:{function.__qualname__}", pack(data))
