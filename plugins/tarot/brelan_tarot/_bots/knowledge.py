"""What one seat knows of a deal, from its own events alone."""

from attrs import Factory, define

from brelan import Event, Sight
from brelan_tarot._bots.bits import (
    ABOVE,
    ALL,
    BIT,
    BOUTS,
    COURTS,
    EXCUSE,
    IN_SUIT,
    NO_SUIT,
    SUIT,
    TRUMP,
    TRUMPS,
    mask,
)
from brelan_tarot._cards import HAND_SIZE, PLACE
from brelan_tarot._ruleset import PASS

_LACKS = {"trumps": TRUMPS, "excuse": BIT[EXCUSE], "courts": COURTS, "bouts": BOUTS}


@define
class Knowledge:
    seat: int
    players: int
    leader: int
    hand: int = 0
    taker: int = -1
    """During the bidding, the best bidder so far."""
    chien: str = ""
    """What the contract does with it: `taken`, or the side that it counts for unseen."""
    turned: int = 0
    aside: int = 0
    """The cards known to be in the discard."""
    called: int = -1
    partner: int | None = None
    """None while it is not known. The taker's own seat if there is no partner."""
    holds: list[int] = Factory(list)
    """By seat: cards that it is known to hold."""
    lacks: list[int] = Factory(list)
    """By seat: cards that it cannot hold."""
    played: list[int] = Factory(list)
    trick: list[int] = Factory(list)
    suit: int = NO_SUIT
    best: int = -1
    winner: int = -1
    won: list[int] = Factory(list)
    """By seat: the cards in its tricks."""

    @property
    def gone(self) -> int:
        return sum(self.played)

    @property
    def unseen(self) -> int:
        """Cards that another player may hold."""
        return ALL & ~(self.hand | self.gone | self.aside)

    def count(self, seat: int) -> int:
        return HAND_SIZE[self.players] - self.played[seat].bit_count()

    def is_friend(self, seat: int) -> bool:
        """While the partner is unknown, nobody trusts the taker, and the taker trusts nobody."""
        attack = (self.taker, self.partner)
        return (seat in attack) == (self.seat in attack)

    def learn(self, event: Event) -> None:
        kind = event["kind"]
        if kind == "played":
            self._see_card(event["seat"], PLACE[event["card"]])
        elif kind == "trick":
            self.won[event["winner"]] |= sum(BIT[card] for card in self.trick)
            self.trick, self.suit, self.best, self.winner = [], NO_SUIT, -1, -1
        elif kind == "dealt":
            self.hand = mask(event["cards"])
        elif kind == "bid" and event["contract"] != PASS:
            self.taker = event["seat"]
        elif kind == "taken":
            self.taker, self.chien = event["seat"], event["chien"]
            self.partner = None if self.players == 5 else self.taker
        elif kind == "chien":
            self.turned = mask(event["cards"])
            self.hand |= self.turned if self.seat == self.taker else 0
            for seat in range(self.players):
                self.lacks[seat] |= 0 if seat == self.taker else self.turned
        elif kind in ("set_aside", "discarded"):
            self.aside |= mask(event["cards"])
            self.hand &= ~self.aside
        elif kind == "called":
            self.called = PLACE[event["card"]]
            if (self.hand | self.aside) & BIT[self.called]:
                self.partner = self.seat
        elif kind == "partner":
            self._see_partner(event["seat"])
        elif kind == "declared":
            seat = event["seat"]
            self.holds[seat] |= mask(event["cards"])
            for lack in event["lacks"]:
                self.lacks[seat] |= _LACKS[lack] & ~self.holds[seat]

    def _see_partner(self, partner: int | None) -> None:
        self.partner = self.taker if partner is None else partner
        for seat in range(self.players):
            if seat != self.partner:
                self.lacks[seat] |= BIT[self.called]
        if partner is not None:
            self.holds[partner] |= BIT[self.called] & ~self.gone

    def _see_card(self, seat: int, card: int) -> None:
        self.hand &= ~BIT[card]
        self.holds[seat] &= ~BIT[card]
        self.played[seat] |= BIT[card]
        self.trick.append(card)
        if card == EXCUSE:
            return
        suit = SUIT[card]
        if self.suit == NO_SUIT:
            self.suit, self.best, self.winner = suit, card, seat
            return
        if suit != self.suit:
            self.lacks[seat] |= IN_SUIT[self.suit] | (0 if suit == TRUMP else TRUMPS)
        if card > self.best and suit in (TRUMP, self.suit):
            self.best, self.winner = card, seat
        elif suit == TRUMP:
            self.lacks[seat] |= ABOVE[self.best]


def catch_up(known: Knowledge | None, sight: Sight) -> Knowledge:
    """A bot's memory, brought up to date. Each deal starts it afresh."""
    players = len(sight.view["counts"])
    starts = [index for index, event in enumerate(sight.events) if event["kind"] == "new_deal"]
    events = sight.events[starts[-1] :] if starts else sight.events
    if starts or known is None:
        holds, lacks, played, won = ([0] * players for _ in range(4))
        first = (sight.view["dealer"] + 1) % players
        known = Knowledge(sight.seat, players, first, holds=holds, lacks=lacks, played=played, won=won)
    for event in events:
        known.learn(event)
    return known
