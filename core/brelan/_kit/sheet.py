"""Teams and the score sheet."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import Factory, define, frozen

from brelan._game.game import Game
from brelan._game.parts import Part, teams_of
from brelan._game.table import Table
from brelan._text import Text, listed

# The sheet is in every view, so a table that plays for days must not let it grow.
_ROWS_KEPT = 50
_DEAL = Text("Deal {number}", "Donne {number}")
_SCORE = Text("Score", "Score")
_SHARE = Text("{names} {points}", "{names} {points}")


def teams(game: Game[Any]) -> list[list[int]]:
    """The seats of each team, by the game's `partnerships`. Without partners, each seat is a team of one."""
    return teams_of(game.partnerships, game.table.seats)


def team_of(game: Game[Any], seat: int) -> int:
    """The number of this seat's team: its place in `teams(game)`, and its column on the sheet."""
    return seat % len(teams(game))


@frozen
class _Line:
    label: Text | None
    scores: tuple[int, ...]

    def shown(self) -> dict[str, Any]:
        return {"label": self.label, "scores": self.scores}


@define
class Sheet(Part):
    """The score sheet, with a column for each team. When the game finishes, the best total wins."""

    texts: ClassVar[dict[str, Any]] = {
        "scored": lambda event: (
            Text("{label}: {result}.", "{label} : {result}.")
            if event["label"]
            else Text("Score: {result}.", "Score : {result}.")
        )
    }

    lowest_wins: bool = False
    goal: int | None = None
    """The total that ends the game, if one does: see `is_decided`."""
    totals: list[int] = Factory(list)
    """By seat: partners each have their team's. Empty until the first row."""
    deals: int = 0
    """How many rows have been added."""
    _rows: list[_Line] = Factory(list)
    _details: list[_Line] = Factory(list)

    def add(
        self,
        game: Game[Any],
        points: Sequence[int],
        label: Text | None = None,
        details: Iterable[tuple[Text, Sequence[int]]] = (),
    ) -> None:
        """Score a deal: `points` has a number for each team, or for each seat if there are no partners.

        `label` says how it ended. `details` are the lines of the sum, each with its words and its numbers,
        and are on the cloth during the pause that follows.
        """
        sides = teams(game)
        if len(points) != len(sides):
            raise ValueError(f"the sheet has {len(sides)} columns, and was given {len(points)} scores")
        totals = self.totals or [0] * len(game.table.players)
        self.totals = [total + points[seat % len(sides)] for seat, total in enumerate(totals)]
        self.deals += 1
        self._rows = [*self._rows, _Line(label, tuple(points))][-_ROWS_KEPT:]
        self._details = [_Line(words, tuple(scores)) for words, scores in details]
        if not game.table.simulated:
            result = _result(game.table, sides, points)
            game.table.emit("scored", scores=list(points), label=label, result=result)

    @property
    def is_decided(self) -> bool:
        """Whether a total has reached the `goal`, with one team alone in the lead."""
        if self.goal is None or not self.totals or max(self.totals) < self.goal:
            return False
        columns = self.totals[: len(self._rows[-1].scores)]
        return columns.count(self._best) == 1

    def winners(self) -> list[int] | None:
        """The seats with the best total. None of them if all are level, and None before the first row."""
        if not self.totals:
            return None
        seats = [seat for seat, total in enumerate(self.totals) if total == self._best]
        return [] if len(seats) == len(self.totals) > 1 else seats

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view["scores"] = self.totals or [0] * len(table.players)
        view["sheet"] = {
            "rows": [row.shown() for row in self._rows],
            "first": self.deals - len(self._rows) + 1,
            "goal": self.goal,
            "lowest_wins": self.lowest_wins,
        }
        if self._rows and not table.turn.seats:
            last = self._rows[-1]
            lines = [*self._details, _Line(_SCORE, last.scores)]
            title = last.label or _DEAL.format(number=self.deals)
            view["reckoning"] = {"title": title, "rows": [line.shown() for line in lines]}

    @property
    def _best(self) -> int:
        return min(self.totals) if self.lowest_wins else max(self.totals)


def _result(table: Table, sides: list[list[int]], points: Sequence[int]) -> Text:
    shares = [
        _SHARE.format(names=listed(table.players[seat].name for seat in side), points=score)
        for side, score in zip(sides, points, strict=True)
    ]
    return Text(", ").join(shares)
