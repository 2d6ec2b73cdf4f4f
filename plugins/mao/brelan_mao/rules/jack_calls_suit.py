from attrs import frozen

from brelan import option
from brelan_mao import JACK, SUIT_NAMES, Allow, Card, Follow, Heard, Listen, Play, Scene, Text, hookimpl

SUMMARY = Text(
    "After a jack, the first suit that anyone names is the suit to follow.",
    "Après un valet, la première couleur nommée, par quiconque, est celle à suivre.",
)
TAGS = ["cards"]
CALL_SECONDS = 5
SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
SUITS |= {
    Text(name.en[:-1], name.fr + ("x" if suit == "D" else "s")): suit for suit, name in SUIT_NAMES.items()
}
# The jacks are listened for only so that "jack of spades" is no call of spades.
CALLS = Listen(*SUITS, *(Card.of(JACK, suit).spoken for suit in SUIT_NAMES))


@frozen
class Params:
    wild: bool = option(False, Text("A jack goes on anything", "Le valet se pose sur tout"))


@hookimpl
def play_judged(play: Play, params: Params) -> Allow | None:
    return Allow("match") if params.wild and play.card.rank == JACK else None


@hookimpl
def listening(table: Scene) -> Listen | None:
    move = table.last_move
    if move is None or move.kind != "played" or move.card is None or move.card.rank != JACK:
        return None
    return CALLS if table.now - move.at <= CALL_SECONDS else None


@hookimpl
def phrase_heard(heard: Heard, table: Scene) -> Follow | Allow | None:
    if heard.phrase not in SUITS:
        return None
    return Allow() if table.called else Follow(SUITS[heard.phrase])
