"""Asking the table's rules at each point of a deal, and applying their effects in the order of loading."""

from typing import Any

from attrs import evolve

from brelan import RuleFault, Rules
from brelan_tarot._deal import Count, Deal, DealState, Trick
from brelan_tarot._effects import Bonus, Declaration, Give, Payment, Question, Redeal, Remember, Win
from brelan_tarot._ruleset import Ruleset, amended

# The host can ask which rules fired. For these hooks, that would tell something of a hand or of the teams.
_QUIET = frozenset({"hand_dealt", "before_lead", "before_first_card", "before_card", "trick_ended"})
_MOST_MISDEALS = 50


def _ask(rules: Rules, hook: str, **arguments: object) -> list[tuple[str, Any]]:
    effects = []
    for rule, effect in rules.call(hook, skip=None, quiet=hook in _QUIET, **arguments):
        if isinstance(effect, Remember):
            rule.memory.update(effect.values)
        else:
            effects.append((rule.name, effect))
    return effects


def _check_seat(rule: str, effect: Win | Payment, deal: DealState) -> None:
    if not 0 <= effect.seat < len(deal.hands):
        raise RuleFault(rule, f"named seat {effect.seat} in a {type(effect).__name__}, and there is none")


def ruleset(rules: Rules, players: int) -> Ruleset:
    built = Ruleset(players)
    for _, change in _ask(rules, "before_deal", ruleset=built):
        built = amended(built, change)
    return built


def misdeal(rules: Rules, deal: DealState, in_a_row: int) -> tuple[int, Redeal] | None:
    """The first seat, in bidding order, whose hand voids the deal."""
    players = len(deal.hands)
    for seat in ((deal.leader + place) % players for place in range(players)):
        for rule, redeal in _ask(
            rules, "hand_dealt", deal=Deal(deal), seat=seat, hand=tuple(deal.hands[seat])
        ):
            if in_a_row >= _MOST_MISDEALS:
                raise RuleFault(rule, f"voided {_MOST_MISDEALS} deals in a row")
            return seat, redeal
    return None


def questions(rules: Rules, deal: DealState) -> list[Question]:
    return [question for _, question in _ask(rules, "before_lead", deal=Deal(deal))]


def declarations(rules: Rules, deal: DealState, seat: int) -> list[Declaration]:
    hand = tuple(deal.hands[seat])
    offered = _ask(rules, "before_first_card", deal=Deal(deal), seat=seat, hand=hand)
    for rule, declaration in offered:
        if declaration.pick > len(declaration.of) or not set(declaration.of) <= set(hand):
            raise RuleFault(rule, "offered a Declaration of cards that the player does not hold")
    return [declaration for _, declaration in offered]


def narrow_down(rules: Rules, deal: DealState, seat: int) -> None:
    """Take the forbidden cards out of `deal.legal`."""
    for _, forbid in _ask(rules, "before_card", deal=Deal(deal), seat=seat):
        if left := [card for card in deal.legal if card not in forbid.cards]:
            deal.legal = left
            deal.forbidden.append(forbid)


def settle(rules: Rules, deal: DealState, trick: Trick) -> Trick:
    for rule, effect in _ask(rules, "trick_ended", deal=Deal(deal), trick=trick):
        if isinstance(effect, Win):
            _check_seat(rule, effect, deal)
            trick = evolve(trick, winner=effect.seat)
        elif isinstance(effect, Give):
            deal.given[effect.card] = effect.side
        else:
            deal.petit_au_bout = effect.side
    return trick


def extras(rules: Rules, deal: DealState, count: Count) -> list[Bonus | Payment]:
    effects = _ask(rules, "deal_ended", deal=Deal(deal), count=count)
    for rule, effect in effects:
        if isinstance(effect, Payment):
            _check_seat(rule, effect, deal)
    return [effect for _, effect in effects]
