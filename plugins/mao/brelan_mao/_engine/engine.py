"""The engine as a whole: a batch of effects is amended, checked, and applied in a fixed order."""

from collections.abc import Mapping
from typing import Any

from attrs import define

from brelan import RuleFault
from brelan_mao._card import Card
from brelan_mao._effects import (
    Cancel,
    ComeBack,
    Do,
    GiveTurn,
    Move,
    NewCard,
    Peek,
    Proposal,
    Renew,
    Reward,
    Say,
    Show,
    StopPlay,
    Swap,
)
from brelan_mao._engine import applying, judging, places, rulings
from brelan_mao._state.game import MaoState, Occasion, Ruling


@define
class Engine(MaoState):
    """A state on which every mechanism works. A bot plays its own copy of the game on one."""

    def playable(self, seat: int) -> tuple[Card, ...]:
        return judging.playable(self, seat)

    def apply_effects(self, rulings: list[Ruling], occasion: Occasion) -> None:
        seat = occasion.seat
        arguments = occasion.arguments
        if rulings and self.table.rules.has("effects_proposed"):
            rulings = _amended(self, rulings, arguments.get("play"), seat)
        # All are checked before any is applied, so that no rule is blamed for what another has just done.
        for rule, effect in rulings:
            if why := _mistake_in(self, effect, seat, arguments):
                raise RuleFault(rule.name, f"returned {type(effect).__name__} with {why}")
        if len(rulings) > 1:
            rulings.sort(key=lambda ruling: applying.of(ruling[1]).place)
        self.depth += 1
        self.cascade += len(rulings)
        for rule, effect in rulings:
            _, carry_out, between_deals = applying.of(effect)
            if self.dealing or between_deals:
                carry_out(self, effect, applying.Cause(rule, seat, occasion.moving, occasion.at_once))
        self.depth -= 1


def _amended(game: MaoState, proposed: list[Ruling], play: object, seat: int | None) -> list[Ruling]:
    proposals = tuple(Proposal(effect, rule.name, rule.tags) for rule, effect in proposed)
    amendments = rulings.ask(game, "effects_proposed", proposals=proposals, play=play, seat=seat)
    cancelled = {id(effect.proposal) for _, effect in amendments if isinstance(effect, Cancel)}
    kept = [
        ruling for ruling, proposal in zip(proposed, proposals, strict=True) if id(proposal) not in cancelled
    ]
    return kept + [amendment for amendment in amendments if not isinstance(amendment[1], Cancel)]


def _seats_named(effect: Any) -> list[int]:
    named = list(getattr(effect, "who", None) or ())
    if isinstance(effect, Say | Do):
        named.append(effect.about)
    elif isinstance(effect, Swap):
        named += [effect.seat, effect.other]
    elif isinstance(effect, GiveTurn):
        named.append(effect.seat)
    elif isinstance(effect, Move):
        named += [effect.source, effect.target]
    elif isinstance(effect, NewCard):
        named.append(effect.target)
    elif isinstance(effect, Peek):
        named.append(effect.place)
    return [seat for seat in named if isinstance(seat, int)]


def _mistake_in(game: MaoState, effect: Any, seat: int | None, arguments: Mapping[str, Any]) -> str | None:
    """What is wrong with an effect at this table. It never names a card: the host reads it."""
    for named in _seats_named(effect):
        if not 0 <= named < len(game.chairs):
            return f"seat {named}, which does not exist"
    if isinstance(effect, Move):
        if effect.card is not None and effect.card not in places.lying_in(game, effect.source):
            return "a card that is not in its source"
    elif isinstance(effect, Peek):
        if any(card not in places.lying_in(game, effect.place) for card in effect.cards):
            return "a card that is not in its place"
    elif isinstance(effect, Show):
        holders = applying.whom(game, effect.who, seat)
        if any(card not in game.chairs[holder].hand for holder in holders for card in effect.cards):
            return "a card that the player does not hold"
    elif isinstance(effect, Renew):
        if effect.duty is not getattr(arguments.get("penalty"), "duty", None):
            return "another duty than the one of `penalty_given`"
    elif seat is None and isinstance(effect, StopPlay | Reward | ComeBack):
        return "no player to apply it to"
    return None
