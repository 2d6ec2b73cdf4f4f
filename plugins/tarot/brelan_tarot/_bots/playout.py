"""Playing a deal to its end with every hand on the table, quickly and tolerably well.

This is where a search spends its time, so it is one flat loop over bit masks. Cards are compared by *height*,
which is their number plus one, as `int.bit_length` gives it. Trumps stand higher than any suit.
"""

from collections.abc import Sequence
from functools import cache

from brelan_tarot._bots.bits import (
    BIT,
    BOUTS,
    COURTS,
    EXCUSE,
    IN_SUIT,
    MONDE,
    PETIT,
    PLAIN,
    SUIT,
    TRUMPS,
    WORTH,
    cards_in,
)

ONE_BOUT = 256
"""A haul is one number: half points, plus this for each bout."""
# In a trick, the Excuse stands for the half point that is given in exchange. Its owner keeps the rest.
EXCUSE_KEPT = ONE_BOUT + WORTH[EXCUSE] - 1
_HAUL = [0, *(WORTH[card] + ONE_BOUT * bool(BIT[card] & BOUTS) for card in range(EXCUSE)), 1]

_BIT = [0, *BIT]
_SUIT_OF = [0, *(IN_SUIT[SUIT[card]] for card in range(EXCUSE)), 0]
_SUITS = tuple(IN_SUIT[:4])
_PETIT, _MONDE, _EXCUSE = PETIT + 1, MONDE + 1, EXCUSE + 1
_PIPS = PLAIN & ~COURTS
_RICHEST_FIRST = [sum(BIT[14 * suit + rank] for suit in range(4)) for rank in (13, 12, 11, 10)]
_POOREST_FIRST = _RICHEST_FIRST[::-1]

Seats = tuple[int, ...]
Follower = tuple[int, bool, Seats, Seats]


def haul(cards: int) -> int:
    return sum(_HAUL[card + 1] for card in cards_in(cards))


@cache
def _orders(attack: tuple[bool, ...]) -> list[list[Follower]]:
    """By leader and place: the seat, its side, and the friends and the foes who play after it."""
    players, orders = len(attack), []
    for leader in range(players):
        seats = [(leader + place) % players for place in range(players)]
        order = []
        for place, seat in enumerate(seats, 1):
            friends = tuple(later for later in seats[place:] if attack[later] == attack[seat])
            foes = tuple(later for later in seats[place:] if later not in friends)
            order.append((seat, attack[seat], friends, foes))
        orders.append(order)
    return orders


def _lead(hands: list[int], hand: int, attacks: bool, friends: Seats, foes: Seats) -> int:
    """Cash an honour; else find a partner's winner; else wear down the opponents' trumps."""
    choice, appeal = 0, -99
    for suit in _SUITS:
        mine = hand & suit
        if not mine:
            continue
        theirs = ours = 0
        for seat in foes:
            top = (hands[seat] & suit or hands[seat] & TRUMPS).bit_length()
            if top > theirs:
                theirs = top
        card = mine.bit_length()
        if card > theirs:
            merit = 20 + _HAUL[card]
        else:
            for seat in friends:
                top = (hands[seat] & suit or hands[seat] & TRUMPS).bit_length()
                if top > ours:
                    ours = top
            card = (mine & -mine).bit_length()
            if ours > theirs:
                merit = 18
            elif theirs >= _PETIT:
                merit = 10 + mine.bit_count() - 2 * _HAUL[card]
            else:
                merit = 4 + mine.bit_count() - 2 * _HAUL[card]
        if merit > appeal:
            choice, appeal = card, merit
    trumps = hand & TRUMPS
    if trumps and appeal < 20:
        theirs = longest = 0
        for seat in foes:
            held = hands[seat] & TRUMPS
            theirs |= held
            if held.bit_count() > longest:
                longest = held.bit_count()
        if not choice or (theirs and appeal < 5 and trumps.bit_count() > longest):
            if trumps > theirs:
                return trumps.bit_length()
            trumps = trumps & ~_BIT[_PETIT] or trumps
            return (trumps & -trumps).bit_length()
    return choice or _EXCUSE


def play_out(
    hands: list[int], attack: tuple[bool, ...], leader: int, trick: Sequence[int]
) -> tuple[int, int]:
    """The taking side's haul from here on, and 1 or -1 for its or the defence's petit au bout.

    The cards of `trick` have left `hands`, which this empties.
    """
    orders, taken = _orders(attack), 0
    suit = best = pot = 0
    winner, petit = leader, PETIT in trick
    for (seat, _, _, _), card in zip(orders[leader], trick, strict=False):
        card += 1
        pot += _HAUL[card]
        suit = suit or _SUIT_OF[card]
        if card > best and _BIT[card] & (suit | TRUMPS):
            best, winner = card, seat
    order = orders[leader][len(trick) :]
    left = hands[order[0][0]].bit_count() if order else hands[leader].bit_count() + 1
    while True:
        for seat, attacks, friends, foes in order:
            hand = hands[seat]
            if left <= 2 and hand >= _BIT[_EXCUSE]:
                card = _EXCUSE
            elif not suit:
                card = best = _lead(hands, hand, attacks, friends, foes)
                suit, winner = _SUIT_OF[card], seat
            else:
                ours, theirs = (best, 0) if attack[winner] == attacks else (0, best)
                for other in foes:
                    top = (hands[other] & suit or hands[other] & TRUMPS).bit_length()
                    if top > theirs:
                        theirs = top
                if ours < theirs:
                    for other in friends:
                        top = (hands[other] & suit or hands[other] & TRUMPS).bit_length()
                        if top > ours:
                            ours = top
                if cards := hand & suit or hand & TRUMPS:
                    if cards > PLAIN:
                        cards = cards >> best << best or cards
                        if ours < theirs:
                            cards = cards >> theirs << theirs or cards & ~_BIT[_PETIT] or cards
                        card = (cards & -cards).bit_length()
                    elif cards & COURTS and (ours > theirs or cards >> theirs):
                        card = cards.bit_length()
                    else:
                        if ours < theirs:
                            cards = cards >> theirs << theirs or cards
                        card = (cards & -cards).bit_length()
                    if ours < theirs > card and _HAUL[card] > 3 and hand >= _BIT[_EXCUSE]:
                        card = _EXCUSE
                    elif card > best:
                        best, winner = card, seat
                else:
                    if ours > theirs and hand & COURTS:
                        ranks = _RICHEST_FIRST
                    else:
                        cards, ranks = hand & _PIPS or hand & _BIT[_EXCUSE], _POOREST_FIRST
                    if not cards:
                        for rank in ranks:
                            if cards := hand & rank:
                                break
                    card = (cards & -cards).bit_length()
            hands[seat] = hand ^ _BIT[card]
            pot += _HAUL[card]
            if card == _PETIT:
                petit = True
        if attack[winner]:
            taken += pot
        left -= 1
        if not left:
            return taken, (1 if attack[winner] else -1) if petit else 0
        order = orders[winner]
        suit = best = pot = 0
        petit = False
