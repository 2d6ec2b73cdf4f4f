"""From a seat's offers to an action. A level of bot supplies the judgement."""

from typing import Any, Protocol

from brelan import Action, Decision, Sight
from brelan_tarot._bots.bits import BIT, EXCUSE, cards_in, mask
from brelan_tarot._bots.knowledge import Knowledge, catch_up
from brelan_tarot._cards import PACK, PLACE
from brelan_tarot._ruleset import PASS

DARING = {"taken": 2, "taker": 3, "defence": 4}
"""What it takes to bid a contract, by what it does with the chien. The lowest contract takes only 1."""


class Judgement(Protocol):
    def daring(self, known: Knowledge) -> int:
        """How far to bid: 0 to pass, then 1 to 4 as for Petite, Garde, Garde sans and Garde contre."""

    def call(self, known: Knowledge, cards: list[int]) -> int: ...

    def discard(self, known: Knowledge, allowed: int, size: int) -> int: ...

    def expects_to_win(self, known: Knowledge) -> bool: ...

    def card(self, known: Knowledge, legal: int) -> int: ...


def decide(memory: Knowledge | None, sight: Sight, judgement: Judgement) -> Decision:
    known, offers = catch_up(memory, sight), sight.view["actions"]
    if not offers:
        return Decision(known)
    offer, kind = offers[0], offers[0]["type"]
    action: Action
    if kind == "play":
        known.leader = sight.view["leader"]
        # A stand-in has one move to make, and stakes nothing in someone else's name.
        declared = None if sight.stand_in else _declaration(known, offers[1:], judgement)
        action = declared or {"card": PACK[_card(known, mask(offer["card"]), judgement)]}
        return Decision(known, {"type": kind} | action, pause=0.6 if len(offer["card"]) == 1 else 1)
    if kind == "bid":
        level = 0 if sight.stand_in else judgement.daring(known)
        action = {"contract": _bid(level, sight.view["contracts"], offer["contract"])}
    elif kind == "call":
        action = {"card": PACK[judgement.call(known, [PLACE[name] for name in offer["card"]])]}
    elif kind == "discard":
        chosen = judgement.discard(known, mask(offer["cards"]["of"]), offer["cards"]["pick"])
        return Decision(known, {"type": kind, "cards": [PACK[card] for card in cards_in(chosen)]}, pause=3)
    else:
        action = {"announce": False}
    return Decision(known, {"type": kind} | action)


def _bid(level: int, contracts: list[dict[str, Any]], offered: list[str]) -> str:
    """Contracts are told apart by what they do with the chien, so that a house rule's are understood."""
    within_reach = [c["name"] for c in contracts if (1 if c is contracts[0] else DARING[c["chien"]]) <= level]
    return next((name for name in reversed(within_reach) if name in offered), PASS)


def _declaration(known: Knowledge, offers: list[dict[str, Any]], judgement: Judgement) -> Action | None:
    """One that shows no card is free. One that does is a bet on winning, made with the lowest cards."""
    for offer in reversed(offers):
        if "cards" not in offer:
            return {"type": offer["type"]}
        if judgement.expects_to_win(known):
            cards = offer["cards"]
            # The Petit stays hidden if it can.
            shown = sorted(cards["of"], key=lambda name: name == "1T")[: cards["pick"]]
            return {"type": offer["type"], "cards": shown}
    return None


def _card(known: Knowledge, legal: int, judgement: Judgement) -> int:
    if legal.bit_count() == 1:
        return legal.bit_length() - 1
    # Many tables take the Excuse away in the last trick, and keeping it that long seldom gains anything.
    if legal & BIT[EXCUSE] and known.hand.bit_count() == 2:
        conceded = any(cards for seat, cards in enumerate(known.won) if not known.is_friend(seat))
        return EXCUSE if conceded else (legal ^ BIT[EXCUSE]).bit_length() - 1
    return judgement.card(known, legal)
