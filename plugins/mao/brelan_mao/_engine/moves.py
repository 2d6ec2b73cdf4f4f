"""Playing and drawing: the move is judged, then it is refused or it stands."""

from attrs import evolve

from brelan_mao._card import CARDS, Card
from brelan_mao._engine import duties, excuses, judging, penalties, piles, rulings, turns
from brelan_mao._engine.judging import OUT_OF_TURN
from brelan_mao._facts import Draw, Penalty, Play
from brelan_mao._state.game import MaoState, Occasion
from brelan_mao._state.parts import Fault, Undo


def _judge(game: MaoState, move: Play | Draw) -> list[Penalty]:
    """The penalties that a move deserves. The duties that it misses are missed now."""
    chair = game.chairs[move.seat]
    chair.excuses = []
    chair.timed_out_at = None
    judgement = judging.judge(game, move)
    for miss in judgement.misses:
        game.apply_effects([miss], Occasion(move.seat))
    if game.duties and game.corrected:
        for duty in sorted(game.duties, key=lambda duty: duty.last):
            # Moving again would be a way out of these: one would lapse, and the other has waited enough.
            if duty.seat == duty.mover == move.seat and (duty.holding is not None or duty.set_aside):
                penalties.miss(game, duty)
    return judgement.deserved


def _refuses(game: MaoState) -> bool:
    return game.options.referee == "server" or game.calm


def _refuse(game: MaoState, penalty: Penalty, card: Card | None) -> None:
    seat = penalty.seat
    refused = game.note("refused", seat, card)
    if game.calm:
        return
    if game.may_move_again == seat:
        game.may_move_again = None
    penalties.give(game, penalty)
    if penalty.reason != OUT_OF_TURN and seat in game.table.turn:
        game.moves += 1
        game.last_move = refused
        game.chairs[seat].timeouts = 0
        piles.pay_debts(game, seat)
        turns.move_on(game, seat)


def _stand(game: MaoState, seat: int, deserved: list[Penalty]) -> Fault | None:
    """The move is made: play goes on from its player, whether it was their turn or not."""
    chair = game.chairs[seat]
    turn = game.table.turn
    game.moves += 1
    chair.move = game.moves
    chair.timeouts = 0
    fault = penalties.note(game, deserved) if deserved else None
    if seat not in turn:
        turn.give(seat)
    elif fault is not None and deserved[0].reason == OUT_OF_TURN:
        fault.over = [duty for duty in game.duties if duties.holds_turn(duty) and duty.seat != seat]
    return fault


def _in_pause(game: MaoState, seat: int, move: str) -> None:
    game.table.emit("touched", seat=seat, move=move)
    rulings.react(game, "pause_broken", seat, seat=seat, move=move)


def play(game: MaoState, seat: int, name: str) -> None:
    if game.pause is not None:
        _in_pause(game, seat, "play")
        return
    chair = game.chairs[seat]
    table = game.table
    card, for_effects, on_pile = piles.read(game, name)
    laid = judging.as_play(game, seat, name, card)
    deserved = _judge(game, laid)
    if name not in chair.hand:  # a rule took it, in answer to a duty that this move missed
        return
    if deserved or for_effects is not card or laid.left != len(chair.hand) - 1:
        laid = evolve(laid, card=for_effects, left=len(chair.hand) - 1, bad=bool(deserved))
    chair.play = laid
    chair.moved_at = game.now
    table.emit("played", seat=seat, card=name)
    if deserved and _refuses(game):
        table.emit("returned", seat=seat, card=name)
        excuses.for_refused(game, laid, on_pile)
        _refuse(game, deserved[0], laid.printed)
        return
    before = _as_it_stands(game, name) if deserved else None
    fault = _stand(game, seat, [evolve(penalty, card=laid.printed) for penalty in deserved])
    chair.hand.remove(name)
    piles.hand_changed(game, seat)
    piles.lay(game, name, on_pile, game.moves)
    game.last_move = game.note("played", seat, for_effects)
    if fault is None or before is None:
        rulings.react(game, "card_played", seat, moving=True, play=laid)
        piles.pay_debts(game, seat)
    else:
        _fire_for_now(game, laid, before)
        fault.laid = before
        chair.debts = {}
    turns.move_on(game, seat)


def draw(game: MaoState, seat: int) -> None:
    if game.pause is not None:
        _in_pause(game, seat, "draw")
        return
    chair = game.chairs[seat]
    reach = judging.as_draw(game, seat)
    deserved = _judge(game, reach)
    chair.play = None
    chair.moved_at = game.now
    if deserved and _refuses(game):
        excuses.for_refused(game, reach)
        _refuse(game, deserved[0], None)
        return
    _stand(game, seat, deserved)
    cards = piles.from_stock(game, sum(chair.debts.values()) or 1)
    chair.debts = {}
    game.table.emit("drew", seat=seat, count=len(cards))
    piles.receive(game, seat, cards)
    drawn = game.as_cards(cards)
    game.last_move = game.note("drew", seat, drawn[0] if drawn and not reach.debts else None)
    rulings.react(game, "card_drawn", seat, moving=True, draw=Draw(seat, reach.in_turn, reach.debts, drawn))
    turns.move_on(game, seat)


def fire_top_card(game: MaoState, seat: int) -> None:
    name = game.piles.discard[-1]
    counted = game.piles.counted
    under = counted[-2] if len(counted) > 1 else counted[-1]
    laid = Play(
        seat, piles.read(game, name).for_effects, CARDS[name], under, under, len(game.chairs[seat].hand)
    )
    rulings.react(game, "card_played", seat, moving=True, play=laid)


# With the players as referees, a faulty card stands until someone calls it.


def _as_it_stands(game: MaoState, name: str) -> Undo:
    turn = game.table.turn
    debts = [dict(chair.debts) for chair in game.chairs]
    holder = turn.seats[0] if turn.seats else None
    return Undo(
        name, holder, turn.direction, game.piles.called, game.piles.top_move, debts, list(game.suspensions)
    )


def _fire_for_now(game: MaoState, laid: Play, before: Undo) -> None:
    memories = [(rule, dict(rule.memory)) for rule in game.table.rules]
    rulings.react(game, "card_played", laid.seat, moving=True, play=laid)
    before.memories = [
        (rule.name, key, old.get(key))
        for rule, old in memories
        for key in sorted(old.keys() | rule.memory.keys())
        if old.get(key) != rule.memory.get(key)
    ]


def give_back(game: MaoState, fault: Fault, reason: str) -> None:
    """Return a faulty card that is still on top, and undo what it fired if nobody has moved since."""
    seat = fault.seat
    laid = fault.laid
    turn = game.table.turn
    if laid is None or game.piles.top_move != fault.move or len(game.piles.discard) < 2:
        return
    chair = game.chairs[seat]
    chair.hand.append(piles.lift(game))
    game.piles.called = laid.called
    game.piles.top_move = laid.top_move
    game.table.emit("returned", seat=seat, card=laid.card)
    piles.hand_changed(game, seat)
    duties.lapse(game, lambda duty: (duty.mover, duty.move) == (seat, fault.move))
    penalties.let_go(game, lambda other: _missed_for(other, seat, fault.move))
    chair.debts = dict(laid.debts[seat])
    undone = game.moves == fault.move
    if undone:
        _undo(game, laid)
        game.last_move = game.note("refused", seat, CARDS[laid.card])
    if reason != OUT_OF_TURN:
        piles.pay_debts(game, seat)
    if undone and laid.turn is not None:
        if duties.is_bound(game, seat):
            turn.sit_in(seat)
        turn.give(laid.turn)
        if laid.turn not in turn.order or (laid.turn == seat and reason != OUT_OF_TURN):
            turn.advance()
        turns.begin(game)
    duties.lapse_untrue(game)


def _missed_for(fault: Fault, seat: int, move: int) -> bool:
    duty = fault.penalties[0].duty
    return duty is not None and (duty.mover, duty.move) == (seat, move)


def _undo(game: MaoState, laid: Undo) -> None:
    rules = game.table.rules
    if game.table.turn.direction != laid.direction:
        game.table.turn.reverse()
    for chair, debts in zip(game.chairs, laid.debts, strict=False):
        chair.debts = dict(debts)
    game.suspensions = list(laid.suspensions)
    for name, key, value in laid.memories:
        if name in rules and value is None:
            rules[name].memory.pop(key, None)
        elif name in rules:
            rules[name].memory[key] = value
