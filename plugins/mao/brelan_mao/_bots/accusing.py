"""Calling other players' faults, where the players are the referees."""

from brelan import Action
from brelan_mao._bots.mind import Mind
from brelan_mao._calls import CALLS

_TIME_TO_CALL = 0.2
"""The share of `call_seconds` that must be left."""
_SURE = 0.95
_EXAMPLES = 4


def find_fault(mind: Mind) -> Action | None:
    """An accusation that it is sure of. Once it has been wrong about a rule, it calls that rule no more."""
    shadow, game = mind.shadow, mind.shadow.game
    options = game.options
    for fault in game.faults:
        penalty = fault.penalties[0]
        fresh = game.now < fault.until - _TIME_TO_CALL * options.call_seconds
        # A rule that it does not know may have called for the words.
        unsure = mind.hearsay is not None and penalty.reason == "talking"
        if fault.seat != shadow.seat and fresh and not unsure and penalty.rule not in mind.dropped:
            if fault.seat in shadow.turn.order or not (
                shadow.players[fault.seat].away or shadow.players[fault.seat].gone
            ):
                mind.accusing = penalty.rule
                reason = penalty.reason if penalty.reason in CALLS else "other"
                return _accuse(fault.seat, reason, penalty.duty.phrase[mind.language] if penalty.duty else "")
    if mind.hearsay is None or not mind.told:
        return None
    overdue = mind.now - options.grace_seconds
    for occasion, each in mind.hearsay.awaited(overdue - options.call_seconds / 2):
        learnt = each.chance > _SURE and mind.hearsay.notebook(occasion).examples(each.thing) >= _EXAMPLES
        bound = each.seat != shadow.seat and each.seat in shadow.turn.order
        if learnt and bound and occasion.at <= overdue and each.thing not in mind.dropped:
            mind.accusing = each.thing
            return _accuse(each.seat, f"forgot-to-{each.thing.kind}", each.words)
    return None


def _accuse(seat: int, reason: str, text: str) -> Action:
    return {"type": "accuse", "seat": seat, "reason": reason, "text": text[:280]}
