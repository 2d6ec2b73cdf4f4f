"""Telling when a deal has ended, in any game."""

from typing import Any

from brelan._game.chance import CountedChance
from brelan._game.game import Game, public_view
from brelan._game.parts import part_fields
from brelan._game.position import read_outcome
from brelan._kit.sheet import Sheet


class DealCounter:
    """A score sheet says so itself. With none, a deal has ended when a shuffle follows a change of score.

    It must be asked after every move.
    """

    __slots__ = ("_count", "_draws", "_scores", "_sheet")

    def __init__(self, game: Game[Any], chance: CountedChance) -> None:
        self._sheet = _sheet_field(game)
        self._count = 0
        self._draws = chance.draws
        self._scores = () if self._sheet else _scores(game)

    def copy(self, chance: CountedChance) -> "DealCounter":
        """For a copy of the game, whose chance may be a new one."""
        copy = object.__new__(DealCounter)
        copy._sheet = self._sheet
        copy._count = self._count
        copy._draws = chance.draws
        copy._scores = self._scores
        return copy

    def sheet(self, game: Game[Any]) -> Sheet | None:
        return getattr(game, self._sheet) if self._sheet else None

    def count(self, game: Game[Any], chance: CountedChance) -> int:
        if self._sheet:
            sheet: Sheet = getattr(game, self._sheet)
            return sheet.deals
        if chance.draws != self._draws:
            self._draws = chance.draws
            scores = _scores(game)
            self._count += scores != self._scores
            self._scores = scores
        return self._count


def _sheet_field(game: Game[Any]) -> str | None:
    return next(
        (
            name
            for name, holder, part in part_fields(game.__class__)
            if not holder and issubclass(part, Sheet)
        ),
        None,
    )


def _scores(game: Game[Any]) -> object:
    return read_outcome(public_view(game), len(game.table.players)).scores
