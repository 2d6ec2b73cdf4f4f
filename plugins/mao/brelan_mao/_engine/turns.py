"""Who is in play, whose turn it is, and the turn's clock.

A turn `begin`s, and is then either held by a duty of the last move or free; its clock runs only while it is
free, and waits while its holder types (`update_clock`). It ends in a move, in a `time_out` or at a rule's
word, and `advance` begins the next.
"""

from brelan_mao._engine import duties, memories, piles, rulings
from brelan_mao._state.game import MaoState

_LATE_SECONDS = 3


def begin(game: MaoState) -> None:
    """The core has just given the turn to someone, and started their clock."""
    turn = game.table.turn
    game.turns += 1
    game.turn_began = game.now
    game.turn_held = 0
    game.turn_limit = game.hurry
    game.hurry = None
    game.may_move_again = game.offered_again
    game.offered_again = None
    game.ticking = bool(turn.seats)
    if game.turn_limit is not None or game.pause is not None:
        turn.stop_clock()
        game.ticking = False
    if game.expiries:
        memories.forget_expired(game)
    if game.suspensions:
        game.suspensions = [held for held in game.suspensions if held.last >= game.turns]
    if turn.seats:
        seat = turn.seats[0]
        game.chairs[seat].hidden = False
        if game.passed_on:
            hand_over_debts(game)
        rulings.react(game, "turn_started", seat, seat=seat)
        if game.turn_ends or game.turn_to is not None:
            end_if_told(game)


def hand_over_debts(game: MaoState) -> None:
    """From here on a debt is a player's own, whoever comes or goes."""
    for seat in game.table.turn.seats:
        debts = game.chairs[seat].debts
        for kind, count in game.passed_on.items():
            debts[kind] = debts.get(kind, 0) + count
        game.passed_on = {}


def move_on(game: MaoState, seat: int) -> None:
    """End the turn of the seat that has it."""
    advance(game, leaving=None if game.chairs[seat].hand and duties.is_bound(game, seat) else seat)


def advance(game: MaoState, leaving: int | None = None) -> None:
    """Begin the next turn, where the rules have sent it. The seat `leaving` has it, and drops out of play."""
    turn = game.table.turn
    before = turn.seats
    if leaving is None:
        turn.advance()
    else:
        turn.sit_out(leaving)
    skipped = _passed_over(game, before[0]) if game.skips and before else []
    if game.turn_to is not None and game.turn_to in turn.order:
        turn.give(game.turn_to)
        game.skips = 0
        skipped = []
    game.turn_to = None
    game.turn_ends = False
    while turn.seats and game.chairs[turn.seats[0]].skips:
        game.chairs[turn.seats[0]].skips -= 1
        skipped.append(turn.seats[0])
        turn.give(turn.after(turn.seats[0]))
    if skipped:
        for seat in dict.fromkeys(skipped):
            rulings.react(game, "player_skipped", seat, seat=seat)
    if game.duties:
        duties.hasten(game)
    begin(game)


def _passed_over(game: MaoState, mover: int) -> list[int]:
    turn = game.table.turn
    skips = game.skips
    if turn.seats == (turn.after(mover, skips + 1),):
        game.skips = 0
        return [turn.after(mover, steps) for steps in range(1, min(skips, len(turn.order)) + 1)]
    # A player who moves again keeps the skips for later. A turn that was taken out of order has lost them.
    game.skips = skips if mover in turn else 0
    return []


def end_if_told(game: MaoState) -> bool:
    """Carry out a `GiveTurn` or an `EndTurn` that no move has taken up. False if there was none."""
    turn = game.table.turn
    told = game.turn_ends or (game.turn_to in turn.order and game.turn_to not in turn)
    if not (told and turn.seats):
        game.turn_to = None
        game.turn_ends = False
        return False
    # It counts as a level of effects, so that a rule that ends every turn as it starts comes to a stop.
    game.depth += 1
    advance(game)
    game.depth -= 1
    return True


def lacks_players(game: MaoState) -> bool:
    """Whether fewer than two players are there: one must not play out alone."""
    players = game.table.players
    there = 0
    for seat, chair in enumerate(game.chairs):
        if not (chair.out or chair.resting or players[seat].away or players[seat].gone):
            there += 1
            if there == 2:
                return False
    return game.dealing and game.corrected


def in_play(game: MaoState) -> list[int]:
    """Who holds cards and is there to play them. While play waits for the absent, they keep their turn."""
    players = game.table.players
    return [
        seat
        for seat, chair in enumerate(game.chairs)
        if chair.hand and not (chair.out or chair.resting or (players[seat].away and not game.waiting))
    ]


def reseat(game: MaoState) -> None:
    """Bring the turn order into line with who is in play."""
    turn = game.table.turn
    game.waiting = lacks_players(game)
    playing = in_play(game)
    holders = turn.seats
    if tuple(playing) == turn.order and (not playing or (holders and holders[0] in playing)):
        return
    for seat in playing:
        turn.sit_in(seat)
    for seat in turn.order:
        if seat not in playing and seat not in holders:
            turn.sit_out(seat)
    if holders and holders[0] not in playing:
        turn.sit_out(holders[0])
        begin(game)
    elif playing and not holders:
        turn.advance()
        begin(game)
    if any(not game.chairs[seat].hand for seat in turn.order):  # a rule emptied it as that turn began
        reseat(game)


def update_clock(game: MaoState) -> None:
    """The turn's clock runs while the turn is free."""
    turn = game.table.turn
    free = bool(turn.seats) and not game.waiting
    if game.duties and not game.options.show_turn and any(map(duties.holds_turn, game.duties)):
        free = False
    elif game.options.referee == "players" and len(turn.order) < 2:
        # The one player left must not be hurried while the other waits to be out.
        free = free and all(chair.out_at is None for chair in game.chairs)
    if free and not game.ticking:
        turn.start_clock(game.turn_limit)
        # One bound serves a whole turn, so what was typed before it was free is spent.
        game.turn_held = game.held(turn.seats[0], game.turn_began)
    elif game.ticking and not free:
        turn.stop_clock()
    game.ticking = free
    if free and (left := turn.seconds_left) is not None:
        extension = game.extension(turn.seats[0], game.turn_began)
        seconds = left + extension - game.turn_held
        # It comes to nothing only if the host has restarted the clock meanwhile, and theirs then stands.
        if extension != game.turn_held and seconds > 0:
            turn.start_clock(seconds)
        game.turn_held = extension


def think_again(game: MaoState) -> None:
    """What must be followed has changed under the turn's holder, so `update_clock` is to start afresh."""
    if game.ticking and game.corrected:
        game.table.turn.stop_clock()
        game.ticking = False


def is_just_late(game: MaoState, seat: int) -> bool:
    """Whether a move was on its way as its player's turn passed. Being slow is slip enough."""
    at = game.chairs[seat].timed_out_at
    late = at is not None and game.elapsed(seat, at) <= _LATE_SECONDS
    return late and seat not in game.table.turn and game.corrected


def time_out(game: MaoState, seat: int) -> None:
    chair = game.chairs[seat]
    chair.timeouts += 1
    chair.timed_out_at = game.now
    game.moves += 1
    game.last_move = game.note("timed_out", seat)
    game.table.emit("timed_out", seat=seat)
    rulings.react(game, "turn_missed", seat, seat=seat, in_a_row=chair.timeouts)
    piles.pay_debts(game, seat)
    move_on(game, seat)


def rest(game: MaoState, seat: int) -> None:
    if duties.is_bound(game, seat):
        game.chairs[seat].resting = True
        game.table.emit("resting", seat=seat)
        duties.lapse_untrue(game)


def wake(game: MaoState, seat: int) -> None:
    chair = game.chairs[seat]
    chair.resting = False
    chair.timeouts = 0
    game.table.emit("woke", seat=seat)
    if game.dealing:
        reseat(game)
