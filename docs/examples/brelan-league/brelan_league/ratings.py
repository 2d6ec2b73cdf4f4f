"""The ratings. The plugin's memory holds them as `{game: {player's id: line}}`."""

from itertools import groupby
from typing import Any, TypedDict

from openskill.models import PlackettLuce

from brelan.server import GameResult, PlayerResult

_MODEL = PlackettLuce()
_NEWCOMERS_POINTS = 1000
_POINTS_PER_SKILL = 20


class Line(TypedDict):
    name: str
    games: int
    wins: int
    skill: float
    doubt: float
    """How far off `skill` may be. It shrinks with each game."""


def points(line: Line) -> int:
    """The skill that a player has almost surely got, so that one lucky game does not top the table."""
    return round(_NEWCOMERS_POINTS + _POINTS_PER_SKILL * (line["skill"] - 3 * line["doubt"]))


def _side(player: PlayerResult) -> int:
    return player.seat if player.team is None else player.team


def rate(result: GameResult, memory: dict[str, Any]) -> None:
    people = [player for player in result.players if player.id is not None]
    ids = {player.id for player in people}
    # One key in two seats would be playing against itself.
    if len({_side(player) for player in people}) < 2 or len(ids) < len(people):
        return
    lines: dict[str, Line] = memory.setdefault(result.game, {})

    def line_of(player: PlayerResult) -> Line:
        new = Line(name=player.name, games=0, wins=0, skill=_MODEL.mu, doubt=_MODEL.sigma)
        return new if player.id is None else lines.setdefault(player.id, new)

    sides = [list(side) for _, side in groupby(sorted(result.players, key=_side), key=_side)]
    before = [[_MODEL.rating(line["skill"], line["doubt"]) for line in map(line_of, side)] for side in sides]
    after = _MODEL.rate(before, ranks=[side[0].rank for side in sides])
    is_a_draw = all(player.rank == 1 for player in result.players)
    for side, new_ratings in zip(sides, after, strict=True):
        for player, rating in zip(side, new_ratings, strict=True):
            line = line_of(player)
            line["name"] = player.name
            line["games"] += 1
            line["wins"] += player.rank == 1 and not is_a_draw
            line["skill"] = rating.mu
            line["doubt"] = rating.sigma
