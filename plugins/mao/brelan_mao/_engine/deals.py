"""Dealing, going out, coming back, and the end of a deal.

A `deal` runs until it `is_over`. After its `end` the table waits for inventions, until it `can_deal` again.
Within a deal, an emptied hand is out once nothing more can be held against it, and may `come_back`.
"""

import math
from typing import Any

from attrs import Factory, frozen

from brelan import Illegal, Refused, Text, from_data
from brelan_mao._card import CARDS
from brelan_mao._engine import duties, pauses, penalties, piles, places, questions, rulings, turns
from brelan_mao._state.game import MaoState
from brelan_mao._state.parts import Chair, Piles

TIMER = "redeal"
_LOOK_AGAIN = "out"
_OVERTIME = "redeal while typing"
_PLAYERS_PER_PACK = 4
_MAX_FIXED = 416
_OPENING = Text(
    "There are rules, and they are the same for everyone.",
    "Il y a des règles, et ce sont les mêmes pour tout le monde.",
)
_WITH_GOAL = Text(
    "{opening} The goal is to get rid of all your cards.",
    "{opening} Le but est de se débarrasser de toutes ses cartes.",
).format(opening=_OPENING)


@frozen
class FixedDeal:
    hands: list[list[str]]
    top: str
    stock: list[str] = Factory(list)

    @property
    def cards(self) -> list[str]:
        return [*(card for hand in self.hands for card in hand), self.top, *self.stock]


def read_fixed(data: dict[str, Any]) -> FixedDeal:
    try:
        fixed = from_data(data, FixedDeal, "deal")
    except Refused as refusal:
        raise Illegal(refusal.reason) from None
    if strange := [card for card in fixed.cards if card not in CARDS]:
        raise Illegal(
            Text(
                "`deal` holds {card}, which is no card. Write them as AS, 10H, QD or JK.",
                "`deal` contient {card}, qui n’est pas une carte. Écrivez-les ainsi : AS, 10H, QD ou JK.",
            ).format(card=repr(strange[0][:20]))
        )
    if not all(fixed.hands) or len(fixed.cards) > _MAX_FIXED:
        raise Illegal(
            Text(
                "`deal` needs a card or more in each hand, and {most} cards at most.",
                "Il faut à `deal` au moins une carte par main, et {most} cartes au plus.",
            ).format(most=_MAX_FIXED)
        )
    return fixed


def open_table(game: MaoState) -> None:
    seats = game.table.seats
    game.chairs = [Chair() for _ in game.table.players]
    game.seated = tuple(seats)
    game.table.emit("opening", seat=seats[-1], words=_WITH_GOAL if game.options.tell_goal else _OPENING)
    deal(game, None if game.options.deal is None else read_fixed(game.options.deal))


def _shuffle(game: MaoState, fixed: FixedDeal | None) -> tuple[list[list[str]], str]:
    """Make the stock, and give the hands and the card to turn up."""
    seats = game.seated
    size = game.options.hand_size
    packs = max(math.ceil(len(seats) / _PLAYERS_PER_PACK), math.ceil((len(seats) * size + 1) / 52))
    game.piles = Piles(shown=[*game.piles.shown, *game.piles.discard[-1:]])
    stock = game.piles.stock = [card for _ in range(packs) for card in piles.new_pack(game)]
    game.table.random.shuffle(stock)
    if fixed is None:
        return [piles.from_stock(game, size) for _ in seats], stock.pop()
    if len(fixed.hands) > len(seats):
        raise Illegal(
            Text(
                "`deal` has {hands} hands, and there are {players} players.",
                "`deal` a {hands} mains, et il y a {players} joueurs.",
            ).format(hands=len(fixed.hands), players=len(seats))
        )
    for card in fixed.cards:
        if card in stock:
            stock.remove(card)
        else:
            game.piles.extras.append(card)
    others = [piles.from_stock(game, size, without_fail=True) for _ in seats[len(fixed.hands) :]]
    game.piles.stock += reversed(fixed.stock)
    return [*map(list, fixed.hands), *others], fixed.top


def deal(game: MaoState, fixed: FixedDeal | None = None) -> None:
    table = game.table
    turn = game.table.turn
    table.clocks.cancel(TIMER)
    table.clocks.cancel(_OVERTIME)
    game.deals += 1
    game.dealing = True
    game.given = []
    game.changed_hands = {}
    game.offered_again = None
    later = [seat for seat in game.seated if seat > game.dealer]
    game.dealer = game.seated[-1] if game.deals == 1 else (later or game.seated)[0]
    hands, top = _shuffle(game, fixed)
    for seat, hand in zip(game.seated, hands, strict=True):
        chair = game.chairs[seat]
        chair.hand = hand
        chair.received = []
        piles.note_change(game, seat)
        chair.debts = {}
        chair.skips = 0
        chair.play = None
        chair.out_at = None
        chair.out = chair.hidden = chair.browsing = False
        (turn.sit_in if duties.is_bound(game, seat) else turn.sit_out)(seat)
    if turn.direction < 0:
        turn.reverse()
    counts = [len(chair.hand) for chair in game.chairs]
    table.emit(
        "deal", number=game.deals, dealer=game.dealer, first=turn.after(game.dealer), top=top, counts=counts
    )
    for seat in game.seated:
        table.emit("dealt", to=seat, seat=seat, cards=game.chairs[seat].hand)
    piles.lay(game, top)
    game.note("deal", game.dealer, CARDS[top])
    # The turn moves on from the dealer, so that a rule can have the turned-up card skip or reverse.
    turn.give(game.dealer)
    if game.deals == 1:
        rulings.react(game, "rule_started", None)
    rulings.react(game, "cards_dealt", game.dealer)
    turns.advance(game)


def sit_down(game: MaoState, seat: int) -> None:
    game.chairs += [Chair() for _ in range(len(game.chairs), seat + 1)]
    game.seated = tuple(game.table.seats)
    if game.dealing:
        piles.take(game, seat, game.options.hand_size, without_fail=True)
        game.note("joined", seat)
        rulings.react(game, "player_joined", seat, seat=seat)


def clear_chair(game: MaoState, seat: int) -> None:
    game.piles.stock[:0] = game.chairs[seat].hand
    game.chairs[seat] = Chair(score=game.chairs[seat].score)
    game.seated = tuple(game.table.seats)
    _forgive(game, seat)
    game.given = [given for given in game.given if given.seat != seat]


def _forgive(game: MaoState, seat: int) -> None:
    penalties.let_go(game, lambda fault: fault.seat == seat)
    duties.lapse_untrue(game)


def come_back(game: MaoState, seat: int) -> None:
    chair = game.chairs[seat]
    chair.out = chair.browsing = False
    game.table.emit("came_back", seat=seat)
    if game.dealing:
        piles.take(game, seat, game.options.hand_size, without_fail=True)


def _owes(game: MaoState, seat: int) -> bool:
    return any(duty.seat == seat and (game.corrected or duty.holding == 0) for duty in game.duties)


def out_time(game: MaoState, seat: int, out_at: float) -> float:
    """An emptied hand also waits for those who began to write in time: it may be an accusation."""
    starts = (chair.holds.since for other, chair in enumerate(game.chairs) if other != seat)
    awaited = any(start is not None and start <= out_at for start in starts)
    return out_at + game.options.typing_seconds * awaited


def out_times(game: MaoState) -> list[float]:
    """When each emptied hand that owes nothing will be out."""
    return [
        out_time(game, seat, chair.out_at)
        for seat, chair in enumerate(game.chairs)
        if chair.out_at is not None and not _owes(game, seat)
    ]


def see_who_is_out(game: MaoState, now: float) -> None:
    """An emptied hand is out once it owes nothing, and its faults can no longer be called."""
    for seat in game.seated:
        chair = game.chairs[seat]
        if chair.hand or chair.out or _owes(game, seat):
            continue
        if game.options.referee == "players":
            chair.out_at = game.now + game.options.call_seconds if chair.out_at is None else chair.out_at
            if now < out_time(game, seat, chair.out_at):
                continue
        chair.out = True
        chair.out_at = None
        chair.debts = {}
        chair.score += 1
        game.person_was_out |= game.table.players[seat].bot is None
        _forgive(game, seat)
        game.table.emit("out", seat=seat)
        game.note("out", seat)
        rulings.react(game, "player_out", seat, seat=seat)


def give_up_hand(game: MaoState, seat: int) -> None:
    """A rule's `GoOut`. Somebody must be left to take the turn, or nothing would ever happen again."""
    if duties.is_bound(game, seat) and any(game.chairs[o].hand for o in game.table.turn.order if o != seat):
        places.empty(game, seat)
        # If this step has already seen who is out, another must come although nobody moves.
        game.table.clocks.set(_LOOK_AGAIN, 1)


def score(game: MaoState, seat: int, points: int) -> None:
    chair = game.chairs[seat]
    if points := max(points, -chair.score):
        chair.score += points
        game.table.emit("scored", seat=seat, points=points)


def is_over(game: MaoState) -> bool:
    out = [chair.out for chair in game.chairs].count(True)
    return out > 0 and (game.options.after_mao == "redeal" or len(game.seated) - out < 2)


def end(game: MaoState) -> None:
    pauses.resume(game)
    game.resumed_by = None
    game.dealing = False
    game.ticking = False
    game.waiting = False
    duties.lapse(game, lambda duty: True)
    penalties.let_go(game, lambda fault: True)
    game.suspensions = []
    game.passed_on = {}
    game.last_move = game.hurry = None
    for chair in game.chairs:
        chair.out_at = None
    game.skips = 0
    questions.withdraw(game, lambda rule: True)
    game.table.turn.give()
    game.table.emit("deal_over")
    game.table.clocks.set(TIMER, game.options.invent_seconds)
    game.table.clocks.set(_OVERTIME, game.options.invent_seconds + game.options.typing_seconds)


def seconds_to_invent(game: MaoState) -> float | None:
    """How long the next deal still waits for inventors. It waits longer for one who is at their form."""
    players = game.table.players
    inventors = [c for seat, c in enumerate(game.chairs) if c.out and c.inventions and not players[seat].away]
    if not inventors or not game.options.invent_seconds:
        return None
    left = game.table.clocks.left(TIMER)
    if left is None and any(chair.holds.since is not None for chair in inventors):
        return game.table.clocks.left(_OVERTIME)
    return left


def can_deal(game: MaoState) -> bool:
    """Whether there is someone to deal to, and no invention to wait for."""
    return bool(game.seated) and seconds_to_invent(game) is None
