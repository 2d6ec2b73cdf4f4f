"""Faults and their penalties.

When the server referees, a fault is `give`n at once. When the players do, it is `note`d in `game.faults`, and
stays there until an accusation has it given or it becomes one of the `bygones`. The latest penalties
stay in `game.given`, from where they can be taken back.
"""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from brelan import Text
from brelan_mao._calls import CALLS
from brelan_mao._engine import duties, excuses, piles, rulings
from brelan_mao._facts import Duty, Penalty, Play
from brelan_mao._state.game import MaoState
from brelan_mao._state.parts import Fault, GivenPenalty
from brelan_mao._verdicts import Fine

_MAX_FAULTS = 256
_MAX_GIVEN = 16
_MAX_BYGONES = 32
_THE_RULE = Text("The rule: {rule}", "La règle : {rule}")
_INVENTED = Text("{name}’s rule: {rule}", "La règle de {name} : {rule}")
_NO_RULE = Text("No rule in force asked for this.", "Aucune règle en vigueur ne le demandait.")


def penalty_for(
    seat: int, reason: str, rule: str, call: Text | None = None, cards: int | None = None
) -> Penalty:
    words, usual = CALLS.get(reason) or CALLS["other"]
    return Penalty(seat, reason, call or words.format(phrase="…"), usual if cards is None else cards, rule)


def answers_to(game: MaoState, seat: int, tags: frozenset[str]) -> bool:
    """Whether a rule with these tags can find fault with a player now."""
    player = game.table.players[seat]
    return (
        game.dealing
        and not (game.calm or player.away or player.gone)
        and (not game.chairs[seat].out or "discipline" in tags)
    )


def amended(
    game: MaoState, penalty: Penalty, play: Play | None = None, *, quiet: bool = False
) -> Penalty | None:
    """A penalty once every rule has had its say on it. None if one pardons it."""
    if not game.table.rules.has("fault_found"):
        return penalty
    tags = rulings.tags_of(game, penalty.rule)
    for _, amendment in rulings.ask(game, "fault_found", quiet=quiet, penalty=penalty, tags=tags, play=play):
        if not isinstance(amendment, Fine):
            return None
        penalty = evolve(penalty, cards=amendment.cards)
    return penalty


def fault(game: MaoState, penalty: Penalty, *, linked: bool = False) -> None:
    if game.options.referee == "server":
        give(game, penalty)
    else:
        note(game, [penalty]).linked = linked


def miss(game: MaoState, duty: Duty) -> None:
    if duty in game.duties and not game.calm:
        game.duties.remove(duty)
        excuses.for_duty(game, duty)
        if penalty := amended(game, duties.penalty_for(game, duty)):
            fault(game, penalty)


def miss_overdue(game: MaoState, now: float) -> None:
    """What comes last is missed last: by then a penalty card may have made it untrue."""
    overdue = [duty for duty in game.duties if duties.deadline(game, duty) <= now]
    for duty in sorted(overdue, key=lambda duty: duty.last):
        miss(game, duty)


def let_go(game: MaoState, ends: Callable[[Fault], bool]) -> None:
    """These faults can no longer be called."""
    if gone := [fault for fault in game.faults if ends(fault)]:
        game.faults = [fault for fault in game.faults if fault not in gone]
        game.bygones = [*game.bygones, *gone][-_MAX_BYGONES:]


def note(game: MaoState, penalties: list[Penalty]) -> Fault:
    seat = penalties[0].seat
    now = game.now
    options = game.options
    earliest = min(map(game.began, range(len(game.chairs))))  # someone may be writing an accusation
    # A move over an open duty is paid for with that duty, which may be called for longer.
    let_go(game, lambda old: earliest > old.until + (options.grace_seconds if old.over else 0))
    noted = Fault(seat, penalties, game.chairs[seat].move, now + options.call_seconds)
    game.faults = [*game.faults[1 - _MAX_FAULTS :], noted]
    return noted


def give(game: MaoState, penalty: Penalty, by: int | None = None) -> None:
    seat = penalty.seat
    limit = game.options.hand_limit
    if game.table.players[seat].gone:
        return
    game.cascade += 1
    room = max(0, limit - len(game.chairs[seat].hand)) if limit else penalty.cards
    cards = piles.from_stock(game, min(penalty.cards, room))
    told: dict[str, Any] = {"reason": penalty.reason, "cards": len(cards), "call": penalty.call}
    if reworded := rulings.ask(game, "penalty_called", penalty=penalty):
        told |= {"reason": "other", "call": reworded[-1][1].call}
    elif penalty.duty is not None:
        told["phrase"] = duties.spoken(game, penalty.duty)
    if by is not None:
        told["by"] = by
    if penalty.card is not None and not reworded and game.corrected:
        told["card"] = str(penalty.card)
        piles.note_shown(game, [told["card"]])
    game.table.emit("penalty", seat=seat, **told)
    if not game.table.simulated:
        game.table.remark(_rule_behind(game, penalty.rule))
    piles.receive(game, seat, cards)
    game.note("penalty", seat, words=penalty.reason)
    game.given = [*game.given[1 - _MAX_GIVEN :], GivenPenalty(seat, penalty.rule, cards)]
    if penalty.rule:
        caught = game.caught.setdefault(penalty.rule, {})
        caught[seat] = caught.get(seat, 0) + 1
    tell_rules(game, penalty)


def _rule_behind(game: MaoState, name: str) -> Text:
    for invention in game.inventions:
        if invention.name == name and invention.sentence is not None:
            author = game.table.players[invention.author].name
            return _INVENTED.format(name=author, rule=invention.sentence)
    rules = game.table.rules
    summary = rules[name].summary if name in rules else game.retired.get(name)
    return _NO_RULE if summary is None else _THE_RULE.format(rule=summary)


def tell_rules(game: MaoState, penalty: Penalty) -> None:
    outer = game.chain
    game.chain = max(outer, 2 if penalty.duty is not None and penalty.duty.for_penalty else 1)
    rulings.react(game, "penalty_given", penalty.seat, penalty=penalty)
    game.chain = outer


def take_back(game: MaoState, seat: int, rule: str | None = None) -> None:
    """Undo a player's last penalty, or the last from one rule. Cards that they have since shed stay shed."""
    theirs = [i for i, given in enumerate(game.given) if given.seat == seat and rule in (None, given.rule)]
    if not theirs:
        return
    given = game.given.pop(theirs[-1])
    chair = game.chairs[seat]
    cards = []
    for card in given.cards:
        if card in chair.hand:
            chair.hand.remove(card)
            cards.append(card)
    game.piles.stock[:0] = cards
    if given.rule:
        game.caught[given.rule][seat] -= 1
    game.table.emit("taken_back", seat=seat, count=len(cards))
    duties.lapse(game, lambda duty: duty.seat == seat and _follows_a_penalty(duty.reason, duty.misses))
    if cards:
        piles.hand_changed(game, seat, "lost", cards)


def _follows_a_penalty(reason: str, misses: int) -> bool:
    return reason == "no-thanks" or misses > 0
