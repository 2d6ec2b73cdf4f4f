"""How a client wants its messages: in which language, with or without sentences, in msgpack or JSON.

The server makes each message once, in msgpack and in every language. It is *ready* when it is in a client's
wording. For most messages and most programs, that takes no work.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from brelan._game.game import Event
from brelan._game.past_names import add_sentences
from brelan._packing import TEXT_MARK, array_header, map_header, pack, unpack
from brelan._table.model import TableModel
from brelan._table.state import SPECTATORS
from brelan._table.views import Step, with_earlier_events

UNSENDABLE = (TypeError, ValueError)
"""What is raised for a view or an event with keys that no client could read."""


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


class _Shared(NamedTuple):
    """What the updates of one step have in common, in one wording."""

    events: list[Event]
    view: dict[str, Any]


class Telling:
    """One step's updates. What the viewers share is worded once for each wording, however many they are."""

    __slots__ = ("_for_spectators", "_model", "_shared", "_step")

    def __init__(self, step: Step, model: TableModel) -> None:
        self._step = step
        self._model = model
        self._shared: dict[Wording, _Shared] = {}
        self._for_spectators: dict[Wording, bytes | None] = {}

    def for_spectator(self, wording: Wording, seq: int) -> bytes | None:
        if wording not in self._for_spectators:
            self._for_spectators[wording] = self.update(wording, SPECTATORS, seq)
        return self._for_spectators[wording]

    def update(self, wording: Wording, viewer: int, seq: int) -> bytes | None:
        """A ready message, or None if nothing changed for this viewer. It may raise `UNSENDABLE`."""
        step = self._step
        _, sentences, as_json = wording
        if not (sentences or as_json):
            packed = step.update(viewer, seq)
            if packed is None or packed.find(TEXT_MARK) < 0:
                return packed
        events, view = self._shared.get(wording) or self._word(wording)
        if not step.is_public:
            told = zip(step.events, events, strict=True)
            events = [event for (audience, _), event in told if audience is None or viewer in audience]
        if own := step.private.get(viewer):
            view = view | _unpack_view(own, wording.language)
        if events:
            return wording.encode({"type": "update", "events": events, "view": view, "seq": seq})
        return wording.encode({"type": "update", "events": events, "view": view}) if view else None

    def _word(self, wording: Wording) -> _Shared:
        step = self._step
        events = wording.events([event for _, event in step.events], self._model, self._model.names())
        shared = self._shared[wording] = _Shared(events, _unpack_view(step.public, wording.language))
        return shared


def _unpack_view(entries: list[bytes], language: str) -> dict[str, Any]:
    view: dict[str, Any] = unpack(map_header(len(entries)) + b"".join(entries), language)
    return view
