"""Dealing out the cards that a seat cannot see, in ways that agree with all that it knows."""

from random import Random

from brelan_tarot._bots.bits import ALL, BIT, BOUTS, IN_SUIT, KINGS, PLAIN, TRUMPS, cards_in
from brelan_tarot._bots.knowledge import Knowledge
from brelan_tarot._cards import CHIEN_SIZE

_DISCARDABLE = PLAIN & ~KINGS
# Whoever took the contract had a reason: how much likelier than another player they are to hold such a card.
_TAKERS_ODDS = ((BOUTS, 3.0), (TRUMPS, 1.5), (KINGS, 1.4))


class Guesser:
    """A guess is a list of hands, with the cards that lie aside as one more at its end."""

    def __init__(self, known: Knowledge, random: Random) -> None:
        self._known, self._random = known, random
        seats = range(known.players)
        self._sure = [known.hand if seat == known.seat else known.holds[seat] for seat in seats]
        self._sure.append(known.aside)
        sizes = [*map(known.count, seats), CHIEN_SIZE[known.players]]
        if known.hand.bit_count() > sizes[known.seat]:  # the chien is in this hand, waiting to be discarded
            sizes[-1] = 0
        self._room = [max(0, size - cards.bit_count()) for size, cards in zip(sizes, self._sure, strict=True)]
        self._discarded = bool(known.turned) and self._room[-1] > 0
        lacks = [*known.lacks, ALL & ~_DISCARDABLE if self._discarded else 0]
        self._places = {
            card: [place for place, room in enumerate(self._room) if room and not lacks[place] & BIT[card]]
            for card in cards_in(ALL & ~(known.gone | sum(self._sure)))
        }
        # The cards with the fewest places to go are dealt first, which leaves few dead ends.
        self._plan = sorted(
            ((BIT[card], places, self._odds(card)) for card, places in self._places.items()),
            key=lambda entry: (len(entry[1]), -entry[2]),
        )

    def _odds(self, card: int) -> float:
        if self._known.taker not in self._places[card]:
            return 0
        return next((odds - 1 for cards, odds in _TAKERS_ODDS if BIT[card] & cards), 0)

    def guess(self) -> list[int]:
        hands, room, taker = self._sure.copy(), self._room.copy(), self._known.taker
        chance = self._random.random
        for bit, places, extra_odds in self._plan:
            total = 0
            for place in places:
                total += room[place]
            if not total:
                self._squeeze(bit.bit_length() - 1, hands, room, set())
                continue
            draw = chance() * (total + extra_odds * room[taker])
            for place in places:
                draw -= room[place]
                if draw < 0:
                    break
            else:
                place = taker
            hands[place] |= bit
            room[place] -= 1
        if self._discarded:
            self._discard_with_sense(hands)
        return hands

    def _squeeze(self, card: int, hands: list[int], room: list[int], tried: set[int]) -> bool:
        """Place a card whose places may be full, by moving other cards on."""
        for place in self._places[card]:
            if place in tried:
                continue
            tried.add(place)
            if room[place]:
                room[place] -= 1
                hands[place] |= BIT[card]
                return True
            for other in cards_in(hands[place] & ~self._sure[place]):
                if self._squeeze(other, hands, room, tried):
                    hands[place] ^= BIT[other] | BIT[card]
                    return True
        return False

    def _discard_with_sense(self, hands: list[int]) -> None:
        """A taker discards to empty short suits, not at random."""
        known, taker = self._known, self._known.taker
        pool = hands[taker] | hands[-1]
        aside = hands[-1] & (known.lacks[taker] | known.aside)
        free, whole = pool & _DISCARDABLE & ~aside & ~self._sure[taker], pool | known.played[taker]
        wanted = hands[-1].bit_count() - aside.bit_count()

        def kept(suit: int) -> int:
            return (whole & suit).bit_count() + (4 if (whole & KINGS | known.played[taker]) & suit else 0)

        for suit in sorted(IN_SUIT[:4], key=kept):
            cards = free & suit
            while cards and wanted:
                bit = BIT[cards.bit_length() - 1]
                aside, cards, wanted = aside | bit, cards ^ bit, wanted - 1
        hands[taker], hands[-1] = pool ^ aside, aside
