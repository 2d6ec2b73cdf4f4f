"""Snap: the smallest game that has hands, turns and house rules, for testing the core alone."""

import sys

from attrs import Factory, define, frozen

from brelan import Game, Illegal, Options, Text, hookspec, option
from brelan.cards import PACK


@frozen
class Shout:
    words: str


@hookspec
def card_played(card, params, memory) -> Shout | list[Shout] | None: ...


@frozen
class SnapOptions(Options):
    hand_size: int = option(5, Text("Cards each", "Cartes par joueur"), minimum=1, maximum=13)


@define
class Snap(Game[SnapOptions]):
    title = Text("Snap", "Bataille")
    seats = (2, 4)
    hooks = sys.modules[__name__]
    texts = {"played": Text("{seat} plays the {card}.", "{seat} joue : {card}.")}

    hands: list[list[str]] = Factory(list)
    pile: list[str] = Factory(list)

    def start(self):
        pack = list(PACK)
        self.table.random.shuffle(pack)
        size = self.options.hand_size
        dealt = [pack[seat * size : (seat + 1) * size] for seat in self.table.seats]
        self.hands = [list(hand) for hand in self.options.deal["hands"]] if self.options.deal else dealt
        self.table.turn.give(0)

    def offers(self, seat):
        return [
            {"type": "play", "card": self.hands[seat]},
            {"type": "pass"},
            {"type": "wish", "for": {"form": {}}},
        ]

    def act(self, seat, action):
        if action["type"] == "wish":
            self.hands[seat].clear()
            raise Illegal(Text("No wishes.", "Pas de vœux.")) if action["for"] == "luck" else KeyError("AS")
        if action["type"] == "play":
            self.hands[seat].remove(action["card"])
            self.pile.append(action["card"])
            self.table.emit("played", seat=seat, card=action["card"])
            for rule, shout in self.table.rules.call("card_played", card=action["card"]):
                rule.memory["shouts"] = rule.memory.get("shouts", 0) + 1
                self.table.emit("shout", words=shout.words)
        if self.hands[seat]:
            self.table.turn.advance()
        else:
            self.table.finish()

    def simple_move(self, seat):
        return {"type": "pass"}

    def public_view(self):
        return {"counts": [len(hand) for hand in self.hands], "piles": {"pile": self.pile[-1:]}}

    def private_view(self, seat):
        return {"hand": self.hands[seat]}
