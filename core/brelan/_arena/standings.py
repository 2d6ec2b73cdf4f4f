"""From the matches to each bot's figures.

The seatings of one match share their cards, so they are no independent trials. Each match gives one number
for each bot, and the interval is Student's over those numbers.
"""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean, stdev

from attrs import evolve, frozen

from brelan._arena.match import Played
from brelan._game.position import Outcome

_Z = NormalDist().inv_cdf(0.975)
_FIRST_QUANTILES = (12.706, 4.303, 3.182, 2.776)


@frozen
class Estimate:
    mean: float
    margin: float | None
    """Half the width of the 95% interval. None after a single match."""


@frozen
class Standing:
    bot: str
    seats: int
    result: Estimate
    """Its score, or in a game that keeps none, 1 for a win and 0 otherwise."""
    lead: Estimate | None
    """By how much it did better than the other bots, on the same cards. None if there are no others."""
    moves: int
    cpu_seconds_a_move: float
    cpu_seconds_at_most: float


def _student(freedom: int) -> float:
    """The 97.5% quantile of Student's t: from a table, and then by Fisher's series, to 0.2%."""
    if freedom <= len(_FIRST_QUANTILES):
        return _FIRST_QUANTILES[freedom - 1]
    terms = [
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    ]
    return _Z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))


def estimate(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(fmean(values), None)
    return Estimate(fmean(values), _student(len(values) - 1) * stdev(values) / math.sqrt(len(values)))


def keeps_score(matches: Sequence[Sequence[Played]]) -> bool:
    return any(any(played.result.scores) for match in matches for played in match)


def _as_wins(result: Outcome) -> Outcome:
    wins = [int(seat in result.winners) for seat in range(len(result.scores))]
    return evolve(result, scores=wins, lowest_wins=False)


def standings(matches: Sequence[Sequence[Played]]) -> list[Standing]:
    """In the order in which the bots were named."""
    if not keeps_score(matches):
        matches = [[each._replace(result=_as_wins(each.result)) for each in match] for match in matches]
    return [_standing(bot, matches) for bot in dict.fromkeys(matches[0][0].seating)]


def _mean_score(match: Sequence[Played], counts: Callable[[str], bool]) -> float:
    return fmean(
        score
        for played in match
        for bot, score in zip(played.seating, played.result.scores, strict=True)
        if counts(bot)
    )


def _standing(bot: str, matches: Sequence[Sequence[Played]]) -> Standing:
    first = matches[0][0]
    scores = [_mean_score(match, bot.__eq__) for match in matches]
    lead = None
    if set(first.seating) != {bot}:
        sign = -1 if first.result.lowest_wins else 1
        others = [_mean_score(match, bot.__ne__) for match in matches]
        lead = estimate([sign * (ours - theirs) for ours, theirs in zip(scores, others, strict=True)])
    efforts = [
        effort
        for match in matches
        for played in match
        for seated, effort in zip(played.seating, played.efforts, strict=True)
        if seated == bot
    ]
    moves = sum(effort.moves for effort in efforts)
    return Standing(
        bot=bot,
        seats=first.seating.count(bot),
        result=estimate(scores),
        lead=lead,
        moves=moves,
        cpu_seconds_a_move=sum(effort.seconds for effort in efforts) / max(1, moves),
        cpu_seconds_at_most=max(effort.longest for effort in efforts),
    )
