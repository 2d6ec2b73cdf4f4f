"""One step's updates, for each viewer in their wording."""

from collections.abc import Mapping
from typing import Any, TypeVar

from brelan._game.past_names import add_sentences
from brelan._packing import TEXT_MARK, unpack
from brelan._server.tables.committer import Recipient
from brelan._server.wording import UNSENDABLE, Wording
from brelan._table.state import SPECTATORS
from brelan._table.stepper import Stepper
from brelan._table.updates import Splicer, Step

R = TypeVar("R", bound=Recipient)


class _Worded:
    """A step that is read once in one wording, however many its viewers are."""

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
        events = self._events
        if not self._is_public:
            events = self._step.only_for(viewer, events)
        view = self._public | self._private[viewer] if viewer in self._private else self._public
        update: dict[str, Any] = {"type": "update", "events": events, "view": view}
        if events:
            update["seq"] = self._history.seq(viewer)
        elif not view:
            return None
        return self._wording.encode(update)


class Telling:
    """A message is spliced from the step's bytes where it can be, and otherwise the step is read."""

    __slots__ = ("_splicer", "_step", "_stepper", "_worded")

    def __init__(self, step: Step, stepper: Stepper) -> None:
        self._step = step
        self._stepper = stepper
        self._splicer: Splicer | None = None
        self._worded: dict[Wording, _Worded] = {}

    def updates(self, viewers: Mapping[R, int]) -> dict[Recipient, bytes]:
        """A ready message for each viewer for whom anything changed."""
        updates: dict[Recipient, bytes] = {}
        for_spectators: dict[Wording, bytes | None] = {}
        for viewer, seat in viewers.items():
            wording = viewer.wording
            try:
                if seat != SPECTATORS:
                    message = self._update(wording, seat)
                elif wording in for_spectators:
                    message = for_spectators[wording]
                else:
                    message = for_spectators[wording] = self._update(wording, SPECTATORS)
            except UNSENDABLE:
                viewer.cannot_be_told()
                continue
            if message is not None:
                updates[viewer] = message
        return updates

    def _update(self, wording: Wording, viewer: int) -> bytes | None:
        if wording.is_plain:
            if self._splicer is None:
                self._splicer = Splicer(self._step, self._stepper.history)
            packed = self._splicer.update(viewer)
            if packed is None or packed.find(TEXT_MARK) < 0:
                return packed
        if wording not in self._worded:
            self._worded[wording] = _Worded(self._step, self._stepper, wording)
        return self._worded[wording].update(viewer)
