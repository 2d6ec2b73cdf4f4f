"""Any game's view, in words and columns."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from brelan_clients._terminal import words
from brelan_clients._terminal.names import Names

# The protocol's keys, which each have a place of their own.
_PLACED = {"table", "game", "capacity", "players", "paused", "practice", "rematch", "phase", "turn", "seat"}
_PLACED |= {"actions", "hand", "piles", "counts", "scores", "summary"}
_SETTINGS = ("preset", "rules", "next_rules", "options")


class Seat(NamedTuple):
    name: str
    marks: list[str]
    figures: list[str]
    mine: bool
    to_play: bool


class Board:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._first_seen: dict[str, Any] = {}
        self._per_seat: dict[str, bool] = {}

    @property
    def _view(self) -> Mapping[str, Any]:
        return self._names.view()

    def state(self) -> list[str]:
        view = self._view
        flags = [flag for flag in ("paused", "practice") if view.get(flag)]
        return [self._names.label(name) for name in (view["phase"], *flags)]

    def _own_keys(self) -> list[str]:
        return [key for key in self._view if key not in _PLACED and key not in _SETTINGS]

    def columns(self) -> list[str]:
        """The keys that hold a figure for each seat.

        A view does not say which they are. We take a list of as many numbers as seats for one if they are
        all equal, as at a game's start, or once it has changed and kept its length.
        """
        view = self._view
        keys = [key for key in ("counts", "scores") if isinstance(view.get(key), list)]
        for key in [] if "summary" in view else self._own_keys():
            value = view[key]
            fits = isinstance(value, list) and len(value) == len(view["players"])
            if not fits or not all(item is None or isinstance(item, int | float) for item in value):
                self._per_seat[key] = False
            elif len(set(value)) == 1 or self._first_seen.setdefault(key, value) != value:
                self._per_seat.setdefault(key, True)
            keys += [key] if self._per_seat.get(key) else []
        return keys

    def seats(self) -> list[Seat]:
        view, names, columns = self._view, self._names, self.columns()
        seats = []
        for seat, player in enumerate(view["players"]):
            if player.get("gone"):
                continue
            mine = seat == view.get("seat")
            marks = [words.YOU] * mine + [words.BOT] * player["bot"] + [words.MUTED] * ("muted" in player)
            marks += [words.AWAY] * bool(player.get("away") or not player["connected"])
            figures = [names.value(view[key][seat] if seat < len(view[key]) else None) for key in columns]
            seats.append(
                Seat(player["name"], [*map(names, marks)], figures, mine, seat in view.get("turn", ()))
            )
        return seats

    def facts(self) -> list[str]:
        """The game's `summary`, or without one all its own keys."""
        summary = self._view.get("summary")
        if summary is not None:
            return [str(line) for line in (summary if isinstance(summary, list) else [summary])]
        columns = self.columns()
        return [self._fact(key) for key in self._own_keys() if key not in columns]

    def details(self) -> list[str]:
        keys = self._own_keys() + [key for key in _SETTINGS if key in self._view]
        return [self._fact(key) for key in keys]

    def _fact(self, key: str) -> str:
        shown = self._names.value(self._view[key], key)
        return self._names.pair(
            self._names.label(key), shown[1:-1] if type(self._view[key]) is dict else shown
        )
