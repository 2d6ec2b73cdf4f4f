"""A shorter run with the same fault."""

from time import monotonic

from attrs import evolve

from brelan._check.plans import Plan
from brelan._check.script import Move
from brelan._check.stopwatch import TimedLibrary
from brelan._check.trial import Finding, play

_SECONDS = 4
_OTHER_DEALS = 25


def shrink(library: TimedLibrary, plan: Plan, best: Finding) -> Finding:
    """In a strict game no move can be left out, so other deals are tried before any move is."""
    began, again = monotonic(), best.fault.kind in ("saving", "replay")

    def improves(attempt: Plan, moves: int | list[Move]) -> bool:
        nonlocal best
        found = play(library, attempt, moves, again=again).finding
        if found and found.fault.is_like(best.fault) and len(found.moves or ()) < len(best.moves or ()):
            best = found
            return True
        return False

    for other in range(1, _OTHER_DEALS + 1):
        if monotonic() - began > _SECONDS / 2 or len(best.moves or ()) <= 2:
            break
        improves(evolve(plan, setup=evolve(plan.setup, seed=plan.setup.seed + other)), len(best.moves or ()))
    plan = evolve(plan, setup=best.setup or plan.setup)
    size = len(best.moves or ()) // 2
    while size:
        start = 0
        while start < len(moves := best.moves or []) - 1 and monotonic() - began < _SECONDS:
            if not improves(plan, moves[:start] + moves[start + size : -1] + moves[-1:]):
                start += size
        size //= 2
    return best
