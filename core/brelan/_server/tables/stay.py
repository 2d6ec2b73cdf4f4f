"""How long one table stays in memory with nobody at it."""

import math
from collections.abc import Sized

import trio

from brelan._table.state import TableState

_FINISHED_SECONDS = 1
_UNASKED_SECONDS = 5
_EMPTY_SECONDS = 120
_BOTS_ALONE_SECONDS = 600


def bots_play_alone(state: TableState) -> bool:
    return state.phase == "playing" and all(player.bot or player.gone for player in state.players)


class Stay:
    """It is counted from the last visit. A table that nobody asked for, as after a crash, leaves soon."""

    __slots__ = ("_asked_for", "_since", "_viewers")

    def __init__(self, viewers: Sized) -> None:
        self._viewers = viewers
        self._asked_for = False
        self._since = trio.current_time()

    def extend(self) -> None:
        """Somebody has come, left, or asked about the table."""
        self._asked_for = True
        self._since = trio.current_time()

    def ends_at(self, state: TableState) -> float:
        """When the table may leave memory, if nobody comes."""
        if self._viewers:
            return math.inf
        if state.phase == "finished":
            return self._since + _FINISHED_SECONDS
        if bots_play_alone(state):
            return self._since + _BOTS_ALONE_SECONDS
        return self._since + (_EMPTY_SECONDS if self._asked_for else _UNASKED_SECONDS)

    def end(self) -> None:
        """It does not end again until after the next visit, so the registry is told once."""
        self._since = math.inf

    @property
    def is_over(self) -> bool:
        """Whether it has ended, and nobody has come since."""
        return self._since == math.inf and not self._viewers
