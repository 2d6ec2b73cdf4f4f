"""A game of one move, with every kind of choice, and with words that would drive a terminal."""

from attrs import define

from brelan import Game, Options, Text

ESCAPES = "\x1b]0;owned\x07\x1b[2J\x9b31m\r\u202e"


@define
class Sampler(Game[Options]):
    title = Text(f"Sampler{ESCAPES}")
    seats = (1, 2)
    labels = {"take": Text("Take"), "motto": Text(f"Motto{ESCAPES}")}
    texts = {"took": Text("{seat} takes {things} for {coins}."), "boo": Text(f"Boo{ESCAPES}!")}

    def start(self):
        self.table.emit("boo")
        self.table.turn.give(0)

    def offers(self, seat):
        things = {"pick": 3, "of": ["oak", "elm", "elm", "ash"], "must": ["ash", "elm"]}
        return [
            {"type": "paint", "with": {"colour": "of a later protocol"}},
            {"type": "wish", "label": f"Wish{ESCAPES}", "for": {"form": {"type": "string"}}},
            {"type": "take", "things": things, "coins": {"min": 2, "max": 4}, "say": {"text": 9}},
        ]

    def act(self, seat, action):
        self.table.emit("took", seat=seat, things=action["things"], coins=action["coins"])
        self.table.finish()

    def public_view(self):
        return {"motto": ESCAPES, "piles": {ESCAPES: [ESCAPES]}}

    def private_view(self, seat):
        return {"hand": [ESCAPES]}


@define
class Slipshod(Sampler):
    def public_view(self):
        return {"by_seat": {0: 7}}
