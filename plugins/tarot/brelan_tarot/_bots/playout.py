"""Playing a guessed deal to its end, quickly and tolerably well.

Each seat decides from its own hand, the cards still out and the voids that have shown. A search whose
playouts see the other hands is weaker: it counts on knowledge that nobody will have.

This is where a search spends its time, so it is one flat loop over bit masks. Cards are compared by *height*,
which is their number plus one, as `int.bit_length` gives it. Trumps stand higher than any suit.
"""

from collections.abc import Sequence
from functools import cache

from brelan_tarot._bots.bits import (
    ALL,
    BIT,
    BOUTS,
    COURTS,
    EXCUSE,
    IN_SUIT,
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
_PETIT, _EXCUSE = PETIT + 1, EXCUSE + 1
_NOT_PETIT, _EXCUSE_BIT = ALL ^ BIT[PETIT], BIT[EXCUSE]
_PIPS = PLAIN & ~COURTS
_RICHEST_FIRST = [sum(BIT[14 * suit + rank] for suit in range(4)) for rank in (13, 12, 11, 10)]
_POOREST_FIRST = _RICHEST_FIRST[::-1]

Seats = tuple[int, ...]


def haul(cards: int) -> int:
    return sum(_HAUL[card + 1] for card in cards_in(cards))


@cache
def _orders(attack: tuple[bool, ...]) -> list[list[tuple[int, bool, Seats]]]:
    """By leader and place: the seat, whether it attacks, and the opponents who play after it."""
    players, orders = len(attack), []
    for leader in range(players):
        seats = [(leader + place) % players for place in range(players)]
        orders.append(
            [
                (seat, attack[seat], tuple(foe for foe in seats[place:] if attack[foe] != attack[seat]))
                for place, seat in enumerate(seats)
            ]
        )
    return orders


def _lead(hand: int, out: int, possible: list[int], attacks: bool, foes: Seats) -> int:
    """The lead with most merit. The weights are those that did best when playouts met each other."""
    choice, appeal, few, their_trumps = 0, -99, len(possible) - 1, out & TRUMPS
    for suit in _SUITS:
        mine = hand & suit
        if not mine:
            continue
        theirs = out & suit
        left = theirs.bit_count()
        trumped = their_trumps and left < few
        for foe in foes:
            if not possible[foe] & theirs and possible[foe] & their_trumps:
                trumped = True
        if mine > theirs and not trumped:
            card = mine.bit_length()
            merit = (18 if attacks else 30 + _HAUL[card]) - left
        else:
            card = (mine & -mine).bit_length()
            length, cost, honours = mine.bit_count(), _HAUL[card], (theirs & COURTS).bit_count()
            if attacks:
                merit = (12 - cost if trumped else 6 + 2 * length - 3 * cost) - honours
            else:
                merit = length - 2 * cost + (6 if trumped else (mine & COURTS).bit_count() - honours)
        if merit > appeal:
            choice, appeal = card, merit
    trumps = hand & TRUMPS
    spare = trumps & _NOT_PETIT
    if choice:
        if not (attacks and spare and their_trumps):
            return choice
        merit = 4 * trumps.bit_count() - 2 * their_trumps.bit_count()
        if merit + 6 * (trumps > their_trumps) + 6 * bool(out & _BIT[_PETIT]) <= appeal:
            return choice
    if trumps > their_trumps:
        return trumps.bit_length()
    trumps = spare or trumps
    return (trumps & -trumps).bit_length() or _EXCUSE


def _throw(hand: int, to_a_friend: bool) -> int:
    """With neither the suit nor a trump: the best honour for a friend, or else the cheapest card."""
    cards = 0 if to_a_friend and hand & COURTS else hand & _PIPS or hand & _EXCUSE_BIT
    if not cards:
        for rank in _RICHEST_FIRST if to_a_friend else _POOREST_FIRST:
            if cards := hand & rank:
                break
    return (cards & -cards).bit_length()


def play_out(
    hands: list[int], possible: list[int], attack: tuple[bool, ...], leader: int, trick: Sequence[int]
) -> tuple[int, int]:
    """The taking side's haul from here on, and 1 or -1 for its or the defence's petit au bout.

    `possible` is what each seat may hold, for all that the others know. The cards of `trick` have left
    `hands`. Both lists are used up.
    """
    orders, live, few = _orders(attack), sum(hands), len(hands) - 1
    taken = suit = best = pot = 0
    winner, petit = leader, PETIT in trick
    for (seat, _, _), card in zip(orders[leader], trick, strict=False):
        card += 1
        pot += _HAUL[card]
        suit = suit or _SUIT_OF[card]
        if card > best and _BIT[card] & (suit | TRUMPS):
            best, winner = card, seat
    order = orders[leader][len(trick) :]
    left = hands[order[0][0]].bit_count() if order else hands[leader].bit_count() + 1
    while True:
        for seat, attacks, foes in order:
            hand = hands[seat]
            if left <= 2 and hand >= _EXCUSE_BIT:
                card = _EXCUSE
            elif not suit:
                card = best = _lead(hand, live ^ hand, possible, attacks, foes)
                suit, winner = _SUIT_OF[card], seat
            else:
                # The best card on each side, counting what the opponents are likely to add.
                ours, theirs = (best, 0) if attack[winner] == attacks else (0, best)
                for foe in foes:
                    out = (live ^ hand) & possible[foe]
                    cards = out & suit
                    top = (cards if cards.bit_count() >= few else out & TRUMPS or cards).bit_length()
                    if top > theirs:
                        theirs = top
                cards = hand & suit
                if not cards:
                    cards = hand & TRUMPS
                    possible[seat] &= ~suit if cards else ~(suit | TRUMPS)
                if not cards:
                    card = _throw(hand, ours > theirs)
                else:
                    if cards > PLAIN:
                        cards = cards >> best << best or cards
                    if cards & COURTS and (ours > theirs or cards >> theirs):
                        card = cards.bit_length()
                    else:
                        if ours < theirs:
                            cards = cards >> theirs << theirs or cards & _NOT_PETIT or cards
                        card = (cards & -cards).bit_length()
                    if hand >= _EXCUSE_BIT and ours < theirs > card and (attacks or _HAUL[card] > 3):
                        card = _EXCUSE
                    elif card > best:
                        best, winner = card, seat
            bit = _BIT[card]
            hands[seat] = hand ^ bit
            live ^= bit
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
