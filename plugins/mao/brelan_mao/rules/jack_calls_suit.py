from attrs import frozen

from brelan import option
from brelan_mao import (
    JACK,
    SUIT_NAMES,
    Allow,
    Card,
    Follow,
    Happening,
    Heard,
    Listen,
    Play,
    Scene,
    Text,
    hookimpl,
)

SUMMARY = Text(
    "After a jack, the first suit that anyone names is the suit to follow.",
    "Après un valet, la première couleur nommée, par quiconque, est celle à suivre.",
)
TAGS = ["cards"]
SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
SUITS |= {
    name.reworded(name.en[:-1], name.fr + ("x" if suit == "D" else "s")): suit
    for suit, name in SUIT_NAMES.items()
}
# The jacks are listened for only so that "jack of spades" is no call of spades.
CALLS = Listen(*SUITS, *(Card.of(JACK, suit).spoken for suit in SUIT_NAMES))


@frozen
class Params:
    wild: bool = option(False, Text("A jack goes on anything", "Le valet se pose sur tout"))


@hookimpl
def play_judged(play: Play, params: Params) -> Allow | None:
    return Allow("match") if params.wild and play.card.rank == JACK else None


def is_jack(move: Happening | None) -> bool:
    return move is not None and move.kind == "played" and move.card is not None and move.card.rank == JACK


@hookimpl
def listening(seat: int, table: Scene) -> Listen | None:
    return CALLS if any(map(is_jack, table.moves_answered(seat))) else None


@hookimpl
def phrase_heard(heard: Heard, table: Scene) -> Follow | Allow | None:
    """A call that comes second, or whose jack was covered while it was typed, is not talking."""
    if heard.phrase not in SUITS:
        return None
    return Follow(SUITS[heard.phrase]) if is_jack(table.last_move) and not table.called else Allow()
