"""The rule-of-thumb bot: it remembers voids and master cards, and looks no further than the trick."""

from brelan import Decision, Sight
from brelan_tarot._bots import hand
from brelan_tarot._bots.bits import (
    ABOVE,
    BIT,
    EXCUSE,
    IN_SUIT,
    NO_SUIT,
    PETIT,
    PLAIN,
    SUIT,
    TRUMP,
    TRUMPS,
    WORTH,
    cards_in,
    highest,
    lowest,
)
from brelan_tarot._bots.knowledge import Knowledge
from brelan_tarot._bots.moves import decide


class RulesOfThumb:
    def daring(self, known: Knowledge) -> int:
        return hand.daring(known.hand, known.players)

    def call(self, known: Knowledge, cards: list[int]) -> int:
        return hand.call(known.hand | known.aside, cards)

    def discard(self, known: Knowledge, allowed: int, size: int) -> int:
        return hand.discard(known.hand, allowed, size, known.called)

    def expects_to_win(self, known: Knowledge) -> bool:
        return known.is_friend(known.taker)

    def card(self, known: Knowledge, legal: int) -> int:
        cards = legal & ~BIT[EXCUSE]
        if known.suit == NO_SUIT:
            return _lead(known, cards)
        waiting = [(known.seat + step) % known.players for step in range(1, known.players - len(known.trick))]
        foes = [seat for seat in waiting if not known.is_friend(seat)]
        if known.is_friend(known.winner) and _holds_up(known, known.best, known.suit, foes):
            return max(cards_in(cards), key=lambda card: (_gift(card), -card))
        beating = cards & (ABOVE[known.best] | (0 if SUIT[known.best] == TRUMP else TRUMPS))
        if winners := [card for card in cards_in(beating) if _holds_up(known, card, known.suit, foes)]:
            return max(winners, key=lambda card: (_gift(card), -card))
        cheapest = _cheapest(cards)
        return EXCUSE if legal & BIT[EXCUSE] and WORTH[cheapest] > 3 else cheapest


def _gift(card: int) -> int:
    """What is put in the bank by playing a card to a trick that is won. The 21 is safe at any time."""
    return WORTH[card] if card <= PETIT else 1


def _cheapest(cards: int) -> int:
    return min(cards_in(cards), key=lambda card: (WORTH[card], card % 14 if card < PETIT else card))


def _holds_up(known: Knowledge, card: int, suit: int, foes: list[int]) -> bool:
    """Whether none of these opponents is likely to beat a card."""
    for foe in foes:
        possible = known.unseen & ~known.lacks[foe]
        may_trump = suit == TRUMP or (possible & IN_SUIT[suit]).bit_count() < known.players - 1
        if may_trump and possible & (ABOVE[card] if SUIT[card] == TRUMP else TRUMPS):
            return False
        if SUIT[card] == suit and possible & ABOVE[card]:
            return False
    return True


def _lead(known: Knowledge, cards: int) -> int:
    foes = [seat for seat in range(known.players) if not known.is_friend(seat)]
    masters = [card for card in cards_in(cards & PLAIN) if _holds_up(known, card, SUIT[card], foes)]
    if masters:
        return max(masters, key=WORTH.__getitem__)
    trumps, theirs = cards & TRUMPS & ~BIT[PETIT], known.unseen & TRUMPS
    if known.is_friend(known.taker) and theirs and 2 * trumps.bit_count() > theirs.bit_count():
        return highest(trumps) if trumps > theirs else lowest(trumps)
    if cards & PLAIN:
        longest = max((cards & suit for suit in IN_SUIT[:4]), key=int.bit_count)
        return lowest(longest) if WORTH[lowest(longest)] == 1 else _cheapest(cards & PLAIN)
    return highest(cards) if cards > theirs else _cheapest(cards)


def think(memory: Knowledge | None, sight: Sight) -> Decision:
    return decide(memory, sight, RulesOfThumb())
