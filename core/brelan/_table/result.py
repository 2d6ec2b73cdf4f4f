"""The standard result of a finished game. It is read from what every spectator saw, so it holds no secret."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from brelan._game.parts import teams_of
from brelan._game.position import Outcome, read_outcome
from brelan._packing import unpack
from brelan._table.stepper import Stepper


@frozen
class PlayerResult:
    """How one seat ended. Its player is whoever had it last."""

    seat: int
    name: str
    rank: int
    """From 1. Partners share one, as do those who tie, and the next rank then skips as in a race: 1, 1, 3."""
    score: float | None = None
    """None in a game that keeps no score."""
    team: int | None = None
    """From 0, in a game of partners."""
    id: str | None = None
    """That of the player's key: the same in all their games. None for a bot, or a client that has no key."""
    bot: str | None = None
    """The level, for a bot."""
    left: bool = False
    """Whether they gave up their seat before the end."""


@frozen
class GameResult:
    """A finished game."""

    id: str
    """No other game has it, whereas a table's code may be used again."""
    table: str
    game: str
    players: list[PlayerResult]
    """By seat."""
    played_out: bool
    """False if the host ended the game."""
    finished_at: float
    """In seconds since 1970."""
    started_at: float | None = None
    """None for a game that began under release 1.0."""
    preset: str | None = None
    rules: list[str] | None = None
    """The house rules in force at the end. None where the reader may not know them."""
    private: bool = False
    practice: bool = False
    """Whether its first deal was fixed."""


def result_of(stepper: Stepper, started_at: float | None, finished_at: float) -> GameResult | None:
    """None for a table that was closed before its start."""
    model = stepper.model
    state = stepper.state
    if model.game is None:
        return None
    seats = range(len(state.players))
    view = {key: unpack(value) for key, value in stepper.views.public.items()}
    shown = read_outcome(view, len(seats))
    keeps_score = list(shown.scores) == view.get("scores") and all(map(math.isfinite, shown.scores))
    scores = shown.scores if keeps_score else [0] * len(seats)
    teams = _teams(shown, model.game_class.partnerships, seats)
    winners = shown.winners if "winners" in view else _last_announced(stepper.history.public)
    ranks = _ranks(teams, scores, winners, lowest_wins=shown.lowest_wins or _won_by_lowest(scores, winners))
    team_of = {seat: number for number, team in enumerate(teams) for seat in team}
    players = [
        PlayerResult(
            seat=seat,
            name=player.name,
            rank=ranks[team_of[seat]],
            score=scores[seat] if keeps_score else None,
            team=team_of[seat] if len(teams) < len(seats) else None,
            id=None if player.bot else ticket.id or None,
            bot=player.bot,
            left=player.gone,
        )
        for seat, player, ticket in zip(seats, state.players, state.tickets, strict=True)
    ]
    return GameResult(
        id=hashlib.sha256(b"result " + state.secret).hexdigest()[:24],
        table=state.code,
        game=state.game,
        players=players,
        played_out=not state.cut_short,
        finished_at=finished_at,
        started_at=started_at,
        preset=state.preset,
        rules=list(model.rule_set.bound),
        private=state.private,
        practice=model.options.deal is not None,
    )


def _teams(shown: Outcome, partnerships: object, seats: range) -> Sequence[Sequence[int]]:
    """Each seat is in exactly one, be it a team of one."""
    if all(shown.teams) and sorted(seat for team in shown.teams for seat in team) == list(seats):
        return [[int(seat) for seat in team] for team in shown.teams]
    return teams_of(partnerships if isinstance(partnerships, int) else 0, seats)


def _last_announced(events: Sequence[bytes]) -> list[Any]:
    """A game that has no `winners` in its view may name them in an event of the kind `won`."""
    for event in map(unpack, reversed(events)):
        if event["kind"] == "won":
            named = event.get("seats", event.get("seat"))
            return named if isinstance(named, list) else [named]
    return []


def _won_by_lowest(scores: Sequence[float], winners: Sequence[object]) -> bool:
    """For a game that has no sheet to say which way its scores count."""
    best = [score for seat, score in enumerate(scores) if seat in winners]
    return bool(best) and max(best) == min(scores) < max(scores)


def _ranks(
    teams: Sequence[Sequence[int]], scores: Sequence[float], winners: Sequence[object], *, lowest_wins: bool
) -> list[int]:
    """By team. The winners come first together, and the others follow by their scores."""

    def merit(team: Sequence[int]) -> float:
        if any(seat in winners for seat in team):
            return math.inf
        mean = sum(scores[seat] for seat in team) / len(team)
        return -mean if lowest_wins else mean

    merits = [merit(team) for team in teams]
    return [1 + sum(other > own for other in merits) for own in merits]
