"""Counting the cards, and turning the count into scores."""

from collections.abc import Sequence
from typing import Any

from attrs import asdict

from brelan import Text
from brelan_tarot._cards import BOUTS, EXCUSE, PETIT, half_points
from brelan_tarot._deal import Count, DealState
from brelan_tarot._effects import Bonus, Payment, Side

_PETIT_AU_BOUT = Text("Petit au bout", "Petit au bout")


def winnings(deal: DealState, side: Side) -> tuple[list[str], int]:
    """The cards that count for a side, and their half points."""
    assert deal.contract is not None
    owners: dict[str, Side] = dict.fromkeys(
        deal.aside, "defence" if deal.contract.chien == "defence" else "taker"
    )
    exchange = 0
    for trick in deal.tricks:
        winners = deal.side(trick.winner)
        owners.update(dict.fromkeys(trick.cards, winners))
        if EXCUSE in trick.cards and EXCUSE not in deal.given:
            owners[EXCUSE] = deal.side(trick.player_of(EXCUSE))
            exchange = (winners == side) - (owners[EXCUSE] == side)
    cards = [card for card, owner in (owners | deal.given).items() if owner == side]
    return cards, half_points(cards) + exchange


def count(deal: DealState) -> Count:
    cards, halves = winnings(deal, "taker")
    bouts = sum(bout in cards for bout in BOUTS)
    last = deal.tricks[-1]
    petit = deal.petit_au_bout or (deal.side(last.winner) if PETIT in last.cards else None)
    return Count(halves, bouts, deal.ruleset.targets[bouts], petit)


def score(deal: DealState, count: Count, extras: Sequence[Bonus | Payment]) -> dict[str, Any]:
    """The fields of the `scored` event."""
    assert deal.contract is not None
    ruleset, multiplier = deal.ruleset, deal.contract.multiplier
    sign = 1 if count.made else -1
    # A half point goes to the side that wins the contract.
    base, margin = sign * ruleset.base, sign * ((abs(count.half_points - 2 * count.target) + 1) // 2)
    bonuses = [extra for extra in extras if isinstance(extra, Bonus)]
    if count.petit_au_bout and ruleset.petit_au_bout:
        points = ruleset.petit_au_bout if count.petit_au_bout == "taker" else -ruleset.petit_au_bout
        bonuses.insert(0, Bonus("petit_au_bout", _PETIT_AU_BOUT, points, multiplied=True))
    value = (base + margin) * multiplier + sum(
        b.points * (multiplier if b.multiplied else 1) for b in bonuses
    )
    payments = [extra for extra in extras if isinstance(extra, Payment)]
    return {
        "taker": deal.taker,
        "partner": deal.partner,
        "contract": deal.contract.name,
        "label": deal.contract.label,
        "bouts": count.bouts,
        "points": count.half_points / 2 if count.half_points % 2 else count.half_points // 2,
        "target": count.target,
        "made": count.made,
        "base": base,
        "margin": margin,
        "multiplier": multiplier,
        "bonuses": [asdict(bonus, recurse=False) for bonus in bonuses],
        "value": value,
        "sum": _written_out(base, margin, multiplier, bonuses, value),
        "payments": [asdict(payment, recurse=False) for payment in payments],
        "scores": _shares(deal, value, payments),
    }


def _shares(deal: DealState, value: int, payments: Sequence[Payment]) -> list[int]:
    seats = range(deal.ruleset.players)
    scores = [value if seat == deal.partner else -value for seat in seats]
    assert deal.taker is not None
    scores[deal.taker] -= sum(scores)
    for payment in payments:
        scores = [points - payment.points for points in scores]
        scores[payment.seat] += payment.points * len(seats)
    return scores


def _written_out(base: int, margin: int, multiplier: int, bonuses: Sequence[Bonus], value: int) -> Text:
    """For example `(25 + 8 + 10 Petit au bout) × 2 + 20 Poignée = 106`."""

    def term(points: int) -> str:
        return f" {'-' if points < 0 else '+'} {abs(points)}"

    def terms(multiplied: bool) -> Text:
        return Text("").join(
            Text("{term} {label}").format(term=term(bonus.points), label=bonus.label)
            for bonus in bonuses
            if bonus.multiplied == multiplied
        )

    return Text("({base}{margin}{inside}) × {multiplier}{outside} = {value}").format(
        base=base,
        margin=term(margin),
        inside=terms(True),
        multiplier=multiplier,
        outside=terms(False),
        value=value,
    )
