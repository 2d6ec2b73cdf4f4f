"""How a client wants its messages: in which language, with or without sentences, in msgpack or JSON.

The server makes each message once, in msgpack and in every language. It is *ready* when it is in a client's
wording. For most messages and most programs, that takes no work.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson
from attrs import frozen

from brelan._game.game import Event
from brelan._game.past_names import add_sentences
from brelan._packing import TEXT_MARK, array_header, pack, unpack
from brelan._protocol import frames
from brelan._table.model import TableModel
from brelan._table.updates import with_earlier_events

UNSENDABLE = (TypeError, ValueError)
"""What is raised for a view or an event with keys that no client could read."""


@frozen(eq=False)
class Wording:
    language: str
    sentences: bool
    as_json: bool

    def encode(self, message: dict[str, Any]) -> bytes:
        if not self.as_json:
            return pack(message)
        try:
            return orjson.dumps(message)
        except TypeError:  # allowing for numbers as keys is slower, and seldom needed
            return orjson.dumps(message, repr, orjson.OPT_NON_STR_KEYS)

    def ready(self, packed: bytes) -> bytes:
        """Any message but an update."""
        if self.as_json or packed.find(TEXT_MARK) >= 0:
            return self.encode(unpack(packed, self.language))
        return packed

    def ok(self, request_id: int, reply: object) -> bytes:
        """That of a move says nothing more, and so has nothing to translate."""
        if reply is None:
            return self.encode({"type": "ok", "id": request_id})
        return self.ready(frames.ok(request_id, reply))

    def events(self, packed: Sequence[bytes], model: TableModel, names: list[str]) -> list[Event]:
        """`names` are the seats' after these events, and become those before them."""
        events: list[Event] = unpack(array_header(len(packed)) + b"".join(packed), self.language)
        if self.sentences:
            add_sentences(model.game_class, events, self.language, names)
        return events

    def full_update(self, packed: bytes, model: TableModel, earlier: Sequence[bytes]) -> bytes:
        """The `earlier` events are in msgpack, and worded already."""
        update = unpack(packed, self.language)
        if self.sentences:
            add_sentences(model.game_class, update["events"], self.language, model.names())
        return self.ready(with_earlier_events(pack(update), earlier))


wording_of = lru_cache(maxsize=256)(Wording)
"""Clients that want the same get the same `Wording`, and so share the work of it."""
