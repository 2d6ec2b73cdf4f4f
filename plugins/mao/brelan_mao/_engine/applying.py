"""What each effect does to the table. `_IN_ORDER` has the order in which they apply."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import define, evolve

import brelan_mao._effects as effects
from brelan import Rule
from brelan_mao._effects import Place
from brelan_mao._engine import (
    deals,
    duties,
    inventions,
    memories,
    moves,
    pauses,
    penalties,
    piles,
    places,
    questions,
    rulings,
    turns,
)
from brelan_mao._scene import Scene
from brelan_mao._state.game import MaoState
from brelan_mao._state.parts import Suspension

_MOST_TURNS_LOST = 100


@define
class Cause:
    """The rule that returned an effect, and the `Occasion` on which it did."""

    rule: Rule
    seat: int | None
    moving: bool
    at_once: bool


def whom(game: MaoState, who: Sequence[int] | None, seat: int | None) -> Sequence[int]:
    """The seats that an effect is for: those that it names, or the hook's player, or else everyone."""
    if who is not None:
        return who
    return Scene(game).bound if seat is None else (seat,)


def _remember(game: MaoState, effect: effects.Remember, cause: Cause) -> None:
    memories.remember(game, cause.rule, effect)


def _alarm(game: MaoState, effect: effects.Alarm, cause: Cause) -> None:
    memories.set_alarm(game, cause.rule, effect)


def _suspend(game: MaoState, effect: effects.Suspend, cause: Cause) -> None:
    first = game.turns if effect.now else game.turns + 1
    last = first + effect.turns - 1
    held = Suspension(cause.rule.name, sorted(effect.tags), sorted(effect.keep), first, last)
    if held not in game.suspensions:
        game.suspensions.append(held)


def _announce(game: MaoState, effect: effects.Announce, cause: Cause) -> None:
    rulings.announce(game, effect.name, effect.words)


def _show(game: MaoState, effect: effects.Show, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        hand = game.chairs[seat].hand
        if cards := [str(card) for card in effect.cards or hand if card in hand]:
            game.table.emit("showed", seat=seat, cards=cards)
            piles.note_shown(game, cards)


def _show_die(game: MaoState, effect: effects.ShowDie, cause: Cause) -> None:
    game.table.emit("rolled", face=Scene(game).die)


def _peek(game: MaoState, effect: effects.Peek, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        places.peek(game, seat, effect.place, effect.cards)


def _move(game: MaoState, effect: effects.Move, cause: Cause) -> None:
    places.move(game, effect)
    _own(game, effect.target, cause.rule)


def _new_card(game: MaoState, effect: effects.NewCard, cause: Cause) -> None:
    places.bring_in(game, effect)
    _own(game, effect.target, cause.rule)


def _own(game: MaoState, place: Place, rule: Rule) -> None:
    if place in game.piles.beside:
        game.owners[f"pile:{place}"] = rule.name


def _rotate(game: MaoState, effect: effects.Rotate, cause: Cause) -> None:
    places.rotate(game, effect.steps)


def _take(game: MaoState, effect: effects.Take, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        if piles.holds_cards(game, seat) and not game.table.players[seat].away:
            piles.take(game, seat, effect.count)


def _swap(game: MaoState, effect: effects.Swap, cause: Cause) -> None:
    places.swap(game, effect.seat, effect.other)


def _reshuffle(game: MaoState, effect: effects.Reshuffle, cause: Cause) -> None:
    piles.reshuffle(game)


def _hide(game: MaoState, effect: effects.Hide, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        chair = game.chairs[seat]
        if chair.hand and not chair.hidden and (cause.moving or seat not in game.table.turn):
            chair.hidden = True
            game.table.emit("hid", seat=seat)


def _follow(game: MaoState, effect: effects.Follow, cause: Cause) -> None:
    if game.piles.called is None:
        turns.think_again(game)
    game.piles.called = effect.suit
    game.owners["suit"] = cause.rule.name


def _become(game: MaoState, effect: effects.Become, cause: Cause) -> None:
    turns.think_again(game)
    piles.recount_top(game, effect.rank, effect.suit)


def _debt(game: MaoState, effect: effects.Debt, cause: Cause) -> None:
    unpaid = 0 if cause.seat is None else game.chairs[cause.seat].debts.pop(effect.kind, 0)
    if count := game.passed_on.get(effect.kind, 0) + unpaid + effect.count:
        game.passed_on[effect.kind] = count
        game.owners[f"debt:{effect.kind}"] = cause.rule.name


def _reverse(game: MaoState, effect: effects.Reverse, cause: Cause) -> None:
    game.table.turn.reverse()


def _skip(game: MaoState, effect: effects.Skip, cause: Cause) -> None:
    if effect.who is None:
        game.table.turn.skip(effect.count)
        game.skips += effect.count
    for seat in effect.who or ():
        chair = game.chairs[seat]
        chair.skips = min(chair.skips + effect.count, _MOST_TURNS_LOST)


def _give_turn(game: MaoState, effect: effects.GiveTurn, cause: Cause) -> None:
    game.turn_to = effect.seat


def _end_turn(game: MaoState, effect: effects.EndTurn, cause: Cause) -> None:
    game.turn_ends = True


def _again(game: MaoState, effect: effects.Again, cause: Cause) -> None:
    if effect.optional:
        game.offered_again = next(iter(game.table.turn.seats), None)
    else:
        game.table.turn.again()


def _hurry(game: MaoState, effect: effects.Hurry, cause: Cause) -> None:
    game.hurry = effect.seconds


def _owe(game: MaoState, effect: effects.Say | effects.Do, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        duties.owe(game, cause.rule.name, effect, seat, cause.seat if cause.moving else None)


def _renew(game: MaoState, effect: effects.Renew, cause: Cause) -> None:
    duties.renew(game, effect.duty)


def _penalise(game: MaoState, effect: effects.Penalise, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        found = penalties.penalty_for(seat, effect.reason, cause.rule.name, effect.call, effect.cards)
        if cause.moving:
            found = evolve(found, card=duties.card_laid(game, cause.seat))
        if (penalty := penalties.amended(game, found)) is None:
            continue
        if cause.at_once:
            penalties.give(game, penalty)
        elif penalties.answers_to(game, seat, cause.rule.tags):
            penalties.fault(game, penalty, linked=effect.linked)


def _miss(game: MaoState, effect: effects.Miss, cause: Cause) -> None:
    penalties.miss(game, effect.duty)


def _as_if_played(game: MaoState, effect: effects.AsIfPlayed, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        moves.fire_top_card(game, seat)


def _choose(game: MaoState, effect: effects.Choose, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        questions.ask(game, seat, cause.rule.name, effect)


def _poll(game: MaoState, effect: effects.Poll, cause: Cause) -> None:
    questions.open_poll(game, cause.seat, cause.rule.name, effect)


def _score(game: MaoState, effect: effects.Score, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        deals.score(game, seat, effect.points)


def _go_out(game: MaoState, effect: effects.GoOut, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        deals.give_up_hand(game, seat)


def _sit_out(game: MaoState, effect: effects.SitOut, cause: Cause) -> None:
    for seat in whom(game, effect.who, cause.seat):
        turns.rest(game, seat)


def _stop_play(game: MaoState, effect: effects.StopPlay, cause: Cause) -> None:
    if cause.seat is not None:
        pauses.stop(game, cause.seat, cause.rule.name, effect.seconds)


def _resume_play(game: MaoState, effect: effects.ResumePlay, cause: Cause) -> None:
    pauses.resume(game)


def _reward(game: MaoState, effect: effects.Reward, cause: Cause) -> None:
    if cause.seat is not None:
        game.owners[effect.right] = cause.rule.name
        inventions.reward(game, cause.seat, effect)


def _come_back(game: MaoState, effect: effects.ComeBack, cause: Cause) -> None:
    if cause.seat is not None and game.chairs[cause.seat].out:
        if effect.enact:
            inventions.announce(game, cause.seat)
        else:
            deals.come_back(game, cause.seat)


CarryOut = Callable[[MaoState, Any, Cause], None]
_IN_ORDER: dict[type, CarryOut] = {
    effects.Remember: _remember,
    effects.Alarm: _alarm,
    effects.Suspend: _suspend,
    effects.ShowDie: _show_die,
    effects.Announce: _announce,
    effects.Show: _show,
    effects.Peek: _peek,
    effects.Move: _move,
    effects.NewCard: _new_card,
    effects.Take: _take,
    effects.Swap: _swap,
    effects.Rotate: _rotate,
    effects.Reshuffle: _reshuffle,
    effects.Hide: _hide,
    effects.Become: _become,
    effects.Follow: _follow,
    effects.Debt: _debt,
    effects.Reverse: _reverse,
    effects.Skip: _skip,
    effects.Again: _again,
    effects.GiveTurn: _give_turn,
    effects.EndTurn: _end_turn,
    effects.Hurry: _hurry,
    effects.Say: _owe,
    effects.Do: _owe,
    effects.Renew: _renew,
    effects.Choose: _choose,
    effects.Poll: _poll,
    effects.Penalise: _penalise,
    effects.Miss: _miss,
    effects.AsIfPlayed: _as_if_played,
    effects.Score: _score,
    effects.GoOut: _go_out,
    effects.SitOut: _sit_out,
    effects.StopPlay: _stop_play,
    effects.ResumePlay: _resume_play,
    effects.Reward: _reward,
    effects.ComeBack: _come_back,
}
_BETWEEN_DEALS = (effects.Remember, effects.Alarm, effects.Announce, effects.Reward, effects.ComeBack)


class Consequence(NamedTuple):
    place: int
    carry_out: CarryOut
    between_deals: bool


_CONSEQUENCES = {
    kind: Consequence(place, carry_out, kind in _BETWEEN_DEALS)
    for place, (kind, carry_out) in enumerate(_IN_ORDER.items())
}


def of(effect: object) -> Consequence:
    """How an effect is applied. A rule may have made its own subclass of one."""
    known = _CONSEQUENCES.get(type(effect))
    return known or next(each for kind, each in _CONSEQUENCES.items() if isinstance(effect, kind))
