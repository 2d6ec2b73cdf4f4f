"""Whether a move is allowed. The table, the bots and the vetting all ask here, and nothing is changed."""

from attrs import define, evolve

from brelan_mao._card import CARDS, Card
from brelan_mao._engine import penalties, piles, rulings
from brelan_mao._facts import Draw, Penalty, Play
from brelan_mao._state.game import MaoState, Ruling
from brelan_mao._verdicts import Allow, Forbid

OUT_OF_TURN = "out-of-turn"


@define
class Judgement:
    deserved: list[Penalty]
    """A penalty for each rule that forbids the move, out of turn first. Empty if it is allowed."""
    misses: list[Ruling]
    """A `Miss` for each duty that making the move would miss."""


def _is_in_turn(game: MaoState, seat: int) -> bool:
    return seat in game.table.turn or seat == game.may_move_again


def as_play(game: MaoState, seat: int, name: str, counts_as: Card) -> Play:
    """What the rules are told of a card that is offered now."""
    under = game.piles.counted[-1]
    called = game.piles.called
    top = Card.of(under.rank, called) if called and under.rank else under
    left = len(game.chairs[seat].hand) - 1
    return Play(seat, counts_as, CARDS[name], under, top, left, _is_in_turn(game, seat))


def as_draw(game: MaoState, seat: int) -> Draw:
    """What the rules are told of a player who reaches for the stock now."""
    return Draw(seat, _is_in_turn(game, seat), tuple(game.chairs[seat].debts))


def judge(game: MaoState, move: Play | Draw, *, quiet: bool = False) -> Judgement:
    """A `Forbid` stands unless an `Allow` names one of its rule's tags, or a rule pardons it."""
    if isinstance(move, Play):
        verdicts = rulings.ask(game, "play_judged", quiet=quiet, play=move)
    else:
        verdicts = rulings.ask(game, "draw_judged", quiet=quiet, draw=move)
    judgement = Judgement([], [])
    if not verdicts:
        return judgement
    lifted = {tag for _, verdict in verdicts if isinstance(verdict, Allow) for tag in verdict.tags}
    for rule, verdict in verdicts:
        if isinstance(verdict, Forbid):
            if lifted.isdisjoint(rule.tags):
                penalty = penalties.penalty_for(move.seat, verdict.reason, rule.name, verdict.call)
                play = move if isinstance(move, Play) else None
                if deserved := penalties.amended(game, penalty, play, quiet=quiet):
                    judgement.deserved.append(deserved)
        elif not isinstance(verdict, Allow):
            judgement.misses.append((rule, verdict))
    judgement.deserved.sort(key=lambda penalty: penalty.reason != OUT_OF_TURN)
    return judgement


def allows(game: MaoState, seat: int, name: str) -> bool:
    """Whether this player could lay this card now."""
    play = as_play(game, seat, name, piles.read(game, name).judged)
    return not judge(game, play, quiet=True).deserved


def playable(game: MaoState, seat: int) -> tuple[Card, ...]:
    """The cards that this player could lay if it were their turn. None for a rule that asks meanwhile."""
    if game.trying_cards or not game.piles.counted:
        return ()
    hand = game.chairs[seat].hand
    game.trying_cards = True
    try:
        fitting = {name for name in dict.fromkeys(hand) if _fits(game, seat, name)}
    finally:
        game.trying_cards = False
    return tuple(CARDS[name] for name in hand if name in fitting)


def _fits(game: MaoState, seat: int, name: str) -> bool:
    play = evolve(as_play(game, seat, name, piles.read(game, name).judged), in_turn=True)
    return all(penalty.reason == OUT_OF_TURN for penalty in judge(game, play, quiet=True).deserved)
