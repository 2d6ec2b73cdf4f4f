"""One step's updates, for each viewer in their wording.

A program that wants msgpack with no sentences gets the packed bytes, spliced. For the others, the step is
read, and its events given their sentences, once for each wording. Each viewer's share is then only written.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from brelan._game.past_names import add_sentences
from brelan._packing import unpack
from brelan._server.tables.committer import Post, Recipient
from brelan._server.wording import UNSENDABLE, Wording
from brelan._table.state import SPECTATORS
from brelan._table.stepper import Stepper
from brelan._table.updates import Splicer, Step

R = TypeVar("R", bound=Recipient)
_Teller = Callable[[int], bytes | None]
"""Gives the ready message for a seat or the spectators, or None if nothing changed for them."""


class _Reader:
    """As a `Splicer`, for a step that has to be read. That is done once, however many its viewers are."""

    __slots__ = ("_events", "_history", "_is_public", "_private", "_public", "_step", "_wording")

    def __init__(self, step: Step, stepper: Stepper, wording: Wording) -> None:
        self._step = step
        self._history = stepper.history
        self._wording = wording
        self._is_public = step.public_events() is not None
        self._events, self._public, self._private = unpack(step.all_told(), wording.language)
        if wording.sentences:
            add_sentences(stepper.model.game_class, self._events, wording.language, stepper.model.names())

    def update(self, viewer: int) -> bytes | None:
        events = self._events if self._is_public else self._step.only_for(viewer, self._events)
        view = self._public | self._private[viewer] if viewer in self._private else self._public
        update: dict[str, Any] = {"type": "update", "events": events, "view": view}
        if events:
            update["seq"] = self._history.seq(viewer)
        elif not view:
            return None
        return self._wording.encode(update)


def _teller(step: Step, stepper: Stepper, wording: Wording) -> _Teller:
    if wording.sentences or wording.as_json or step.has_text():
        return _Reader(step, stepper, wording).update
    return Splicer(step, stepper.history).update


def updates_for(viewers: Mapping[R, int], step: Step, stepper: Stepper) -> Post:
    """Those for whom nothing changed are left out. Spectators of one wording share one message."""
    updates: Post = {}
    tellers: dict[Wording, _Teller] = {}
    for_spectators: dict[Wording, bytes | None] = {}
    for viewer, seat in viewers.items():
        wording = viewer.wording
        try:
            if wording not in tellers:
                tellers[wording] = _teller(step, stepper, wording)
            if seat != SPECTATORS:
                message = tellers[wording](seat)
            elif wording in for_spectators:
                message = for_spectators[wording]
            else:
                message = for_spectators[wording] = tellers[wording](SPECTATORS)
        except UNSENDABLE:
            viewer.cannot_be_told()
            continue
        if message is not None:
            updates[viewer] = message
    return updates
