"""The hooks of a Mao rule, in their four stages: interpret, judge, react and amend.

A hook names only the arguments that it needs. `params` is the rule's own `Params`, and `memory` what it has
asked to `Remember`. It returns None, an effect or several, or yields them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from brelan import hookspec
from brelan_mao._card import Card
from brelan_mao._effects import AddCards, Allow, Cancel, CountAs, Effect, Forbid, Miss, Proposal, Reword
from brelan_mao._phrases import Listen
from brelan_mao._pictures import Accusation, Draw, Duty, Gesture, Heard, Penalty, Play, Speech
from brelan_mao._scene import Scene

Memory = Mapping[str, Any]
Effects = Effect | Iterable[Effect | None] | None
Verdict = Forbid | Allow | Miss | Iterable[Forbid | Allow | Miss | None] | None

# Interpret


@hookspec
def pack_made(params: Any) -> AddCards | None:
    """A pack of 52 is brought to the table."""


@hookspec
def card_read(card: Card, table: Scene, params: Any, memory: Memory) -> CountAs | None:
    """A card is about to be judged, or to lie on the discard."""


@hookspec
def listening(seat: int, table: Scene, params: Any, memory: Memory) -> Listen | Iterable[Listen] | None:
    """A player has said more than they owed: which phrases does the rule want to hear of?"""


# Judge


@hookspec
def play_judged(play: Play, table: Scene, params: Any, memory: Memory) -> Verdict:
    """A card is offered. It is still in the hand."""


@hookspec
def draw_judged(draw: Draw, table: Scene, params: Any, memory: Memory) -> Verdict:
    """A player reaches for the stock."""


# React


@hookspec
def card_played(play: Play, table: Scene, params: Any, memory: Memory) -> Effects:
    """A card is on the discard, and the turn has yet to move on."""


@hookspec
def card_drawn(draw: Draw, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player has drawn as their move, and the turn has yet to move on."""


@hookspec
def phrase_heard(
    heard: Heard, table: Scene, params: Any, memory: Memory
) -> Effects | Allow | Iterable[Effect | Allow | None]:
    """A phrase that this rule listens for was said. With no effect, it is left over as talking."""


@hookspec
def words_said(speech: Speech, table: Scene, params: Any, memory: Memory) -> Effects:
    """A line was said, and its phrases have been dealt with."""


@hookspec
def gesture_made(gesture: Gesture, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player did something, owed or not."""


@hookspec
def duty_met(duty: Duty, answer: str | None, table: Scene, params: Any, memory: Memory) -> Effects:
    """Any rule's duty was met. `answer` is the key of the one of its `answers` that was given."""


@hookspec
def penalty_given(penalty: Penalty, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player has taken a penalty. A fault that nobody calls never comes here."""


@hookspec
def accusation_judged(accusation: Accusation, table: Scene, params: Any, memory: Memory) -> Effects:
    """An accusation was upheld or found wrong. Penalties from here are given at once, whoever referees."""


@hookspec
def turn_started(seat: int, table: Scene, params: Any, memory: Memory) -> Effects:
    """The turn has come to a player."""


@hookspec
def turn_missed(seat: int, in_a_row: int, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player's clock ran out, and the turn is about to move on."""


@hookspec
def pause_broken(seat: int, move: str, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player tried to "play" or "draw" in a point of order. The move is not made."""


@hookspec
def cards_dealt(table: Scene, params: Any, memory: Memory) -> Effects:
    """A deal is ready. It is about the dealer, from whom the turn is about to move on."""


@hookspec
def player_joined(seat: int, table: Scene, params: Any, memory: Memory) -> Effects:
    """A newcomer has taken a hand in mid-deal."""


@hookspec
def player_out(seat: int, table: Scene, params: Any, memory: Memory) -> Effects:
    """A player has gone out."""


@hookspec
def rule_started(table: Scene, params: Any, memory: Memory) -> Effects:
    """This rule begins to bind: it was loaded, or the first deal is ready."""


@hookspec
def alarm_rang(name: str, table: Scene, params: Any, memory: Memory) -> Effects:
    """One of this rule's alarms has run out."""


@hookspec
def table_event(name: str, table: Scene, params: Any, memory: Memory) -> Effects:
    """A rule made an announcement, or the host started a "song"."""


# Amend


@hookspec
def effects_proposed(
    proposals: Sequence[Proposal], play: Play | None, table: Scene, params: Any, memory: Memory
) -> Effects | Cancel | Iterable[Effect | Cancel | None]:
    """Rules have reacted, and nothing is applied yet. `play` is set if they reacted to `card_played`."""


@hookspec
def penalty_called(penalty: Penalty, table: Scene, params: Any, memory: Memory) -> Reword | None:
    """A penalty is about to be announced."""
