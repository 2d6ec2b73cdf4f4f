"""`brelan bench mao`, with players who know `classic` by heart.

`python -m tests.bench.mao_classic [SECONDS [DOOR]]`

Mao's own bots cost several times what the server does, so they leave it idle, and a process that is mostly
idle pays more for each move. These keep it as busy as the other games' players do.
"""

import json
import sys

from attrs import Factory, define
from rich.progress import Progress

from brelan import Bot, Decision, Text
from brelan._bench.measure import Load, measure
from brelan_mao import Card

SEATS, HAND = 4, 7
FOR_RANK = {12: "God save the queen", 13: "Hail to the king"}
FOR_CARD = {"10C": "Here come the badgers", "9D": "This is a duck"}


@define
class Count:
    turn: int = -1
    direction: int = 1
    sevens: int = 0
    held: list[int] = Factory(list)


def follow(count, event):
    kind, seat = event["kind"], event.get("seat")
    assert kind != "penalty", event
    if kind == "deal":
        return Count(event["first"], held=[HAND] * SEATS)
    if kind == "drew":
        count.held[seat] += event["count"]
        count.sevens, count.turn = 0, (seat + count.direction) % SEATS
    elif kind == "played":
        rank = Card(event["card"]).rank
        count.held[seat] -= 1
        count.sevens += rank == 7
        count.direction *= -1 if rank == 8 else 1
        steps = 2 if rank == 1 else 0 if rank == 2 and count.held[seat] != 1 else 1
        count.turn = (seat + steps * count.direction) % SEATS
    return count


def owed(card, sevens, left):
    phrases = [
        card.suit == "S" and card.spoken.en,
        card.suit == "H" and f"{card.rank_name.en} Knar",
        card.rank == 7 and f"Have a {'very ' * sevens}nice day",
        FOR_RANK.get(card.rank),
        FOR_CARD.get(card),
        {0: "Mao", 1: "Last card"}.get(left),
    ]
    return ", ".join(filter(None, phrases))


def think(count, sight):
    for event in sight.events:
        count = follow(count, event)
    if count.turn != sight.seat:
        return Decision(count)
    hand, top = sight.view["hand"], Card(sight.view["piles"]["discard"][-1])
    for card in map(Card, hand):
        if card.rank == 7 if count.sevens else card.rank == top.rank or card.suit == top.suit:
            say = owed(card, count.sevens, len(hand) - 1)
            return Decision(count, {"type": "play", "card": str(card), "say": say})
    return Decision(count, {"type": "draw", "say": "Thank you" if count.sevens else ""})


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 10
    door = sys.argv[2] if len(sys.argv) > 2 else "tcp"
    load = Load("mao", 50, SEATS, seconds, 0, "classic", {}, None, door, bot=Bot(think, Text("By heart")))
    print(json.dumps(measure(load, Progress(disable=True))))
