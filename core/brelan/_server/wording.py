"""How a client wants its messages: in which language, with or without sentences, in msgpack or JSON.

The server makes each message once, in msgpack and in every language. It is *ready* when it is in a client's
wording. For most messages and most programs, that takes no work.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from brelan._game.game import Event
from brelan._game.past_names import add_sentences
from brelan._packing import TEXT_MARK, array_header, pack, unpack
from brelan._table.model import TableModel
from brelan._table.state import SPECTATORS
from brelan._table.views import Step, with_earlier_events

UNSENDABLE = (TypeError, ValueError)
"""What is raised for a view or an event with keys that no client could read."""
_ReadStep = tuple[list[Event], dict[str, Any], dict[int, dict[str, Any]]]
"""Its events, what changed in the public view, and what changed in each seat's own."""


class Wording(NamedTuple):
    language: str = "en"
    sentences: bool = False
    as_json: bool = False

    def encode(self, message: dict[str, Any]) -> bytes:
        return orjson.dumps(message, repr, orjson.OPT_NON_STR_KEYS) if self.as_json else pack(message)

    def ready(self, packed: bytes) -> bytes:
        """Any message but an update."""
        if self.as_json or packed.find(TEXT_MARK) >= 0:
            return self.encode(unpack(packed, self.language))
        return packed

    def events(self, packed: Sequence[bytes], model: TableModel, names: list[str]) -> list[Event]:
        """`names` are the seats' after these events, and become those before them."""
        events: list[Event] = unpack(array_header(len(packed)) + b"".join(packed), self.language)
        if self.sentences:
            add_sentences(model.game_class, events, self.language, names)
        return events

    def full_update(self, packed: bytes, model: TableModel, earlier: list[bytes]) -> bytes:
        """The `earlier` events are in msgpack, and worded already."""
        update = unpack(packed, self.language)
        if self.sentences:
            add_sentences(model.game_class, update["events"], self.language, model.names())
        return self.ready(with_earlier_events(pack(update), earlier))


class Telling:
    """One step's updates. The step is read once for each wording, however many its viewers are."""

    __slots__ = ("_for_spectators", "_model", "_read", "_step")

    def __init__(self, step: Step, model: TableModel) -> None:
        self._step = step
        self._model = model
        self._read: dict[Wording, _ReadStep] = {}
        self._for_spectators: dict[Wording, bytes | None] = {}

    def for_spectator(self, wording: Wording, seq: int) -> bytes | None:
        if wording not in self._for_spectators:
            self._for_spectators[wording] = self.update(wording, SPECTATORS, seq)
        return self._for_spectators[wording]

    def update(self, wording: Wording, viewer: int, seq: int) -> bytes | None:
        """A ready message, or None if nothing changed for this viewer. It may raise `UNSENDABLE`."""
        step = self._step
        if not (wording.sentences or wording.as_json):
            packed = step.update(viewer, seq)
            if packed is None or packed.find(TEXT_MARK) < 0:
                return packed
        events, view, private = self._read.get(wording) or self._read_in(wording)
        if not step.is_public:
            told = zip(step.events, events, strict=True)
            events = [event for (audience, _), event in told if audience is None or viewer in audience]
        if viewer in private:
            view = view | private[viewer]
        if events:
            return wording.encode({"type": "update", "events": events, "view": view, "seq": seq})
        return wording.encode({"type": "update", "events": events, "view": view}) if view else None

    def _read_in(self, wording: Wording) -> _ReadStep:
        read: _ReadStep = unpack(self._step.all_told(), wording.language)
        if wording.sentences:
            add_sentences(self._model.game_class, read[0], wording.language, self._model.names())
        self._read[wording] = read
        return read
