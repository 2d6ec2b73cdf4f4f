"""From a client's bytes to a typed request, and from a reply to bytes."""

import math
import re
from typing import Any

import attrs
import msgpack
import orjson

from brelan._errors import Refused
from brelan._packing import pack
from brelan._protocol.replies import Error, Notice
from brelan._protocol.requests import REQUESTS
from brelan._text import Text, quote, unknown
from brelan._typed import from_message

MAX_MESSAGE = 65536
MAX_DEPTH = 16
MAX_VALUES = 4096
_SCALARS = frozenset([str, int, bool, type(None)])
# In msgpack: what can begin a map or a list, and what can begin bytes, a float or an extension.
_NESTS = rb"\x80-\x9f\xdc-\xdf"
_ODD = rb"\xc4-\xcb\xd4-\xd8"
_FEW_MAPS_AND_NO_ODD_VALUE = re.compile(rb"(?:[%b][^%b%b]*+){1,%d}+" % (_NESTS, _NESTS, _ODD, MAX_DEPTH))


class Frames:
    """Cuts a TCP stream into messages: a 4-byte big-endian length, then that many bytes."""

    __slots__ = ("_buffer", "_limit")

    def __init__(self, limit: int = MAX_MESSAGE) -> None:
        self._buffer, self._limit = bytearray(), limit

    @property
    def begun(self) -> bool:
        """Whether some of another message has come."""
        return bool(self._buffer)

    def feed(self, chunk: bytes | bytearray) -> None:
        self._buffer += chunk

    def lone(self, chunk: bytes) -> bytes | None:
        """The message, if this chunk is one whole frame and so need not be fed. Nearly all are."""
        size = len(chunk) - 4
        if not self._buffer and size <= self._limit and size == int.from_bytes(chunk[:4]):
            return chunk[4:]
        return None

    def take(self) -> bytes | None:
        buffer = self._buffer
        if len(buffer) < 4:
            return None
        size = int.from_bytes(buffer[:4])
        if size > self._limit:
            raise Refused(
                "bad_frame",
                f"The frame's length is {size} bytes, and the limit is {self._limit}. "
                "Send a 4-byte big-endian length, then one msgpack map.",
            )
        if len(buffer) < 4 + size:
            return None
        body = bytes(buffer[4 : 4 + size])
        del buffer[: 4 + size]
        return body


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(4) + body


def decode(body: bytes | str) -> dict[str, Any]:
    """A message with an `id` to answer to. Text is JSON."""
    encoding = "JSON" if isinstance(body, str) else "msgpack"
    try:
        if isinstance(body, str):
            message = orjson.loads(body)  # like msgpack, it gives only 64-bit numbers and well-formed strings
        else:
            message = msgpack.unpackb(body, max_array_len=MAX_VALUES, max_map_len=MAX_VALUES, max_ext_len=0)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        detail = str(error)[:100] or "it is malformed or nested too deeply"
        raise Refused("bad_frame", f"The message is not one {encoding} value: {detail}.") from None
    if type(message) is not dict:
        raise Refused("bad_frame", f"A message is a {encoding} map, not {type(message).__name__}.")
    if type(message.get("id")) is not int:
        raise Refused("bad_frame", "A message needs an `id` that is a whole number.")
    return message


def _check_values(message: dict[str, Any]) -> None:
    level: list[Any] = [message]
    count = 0
    for _ in range(MAX_DEPTH):
        below = []
        for container in level:
            count += len(container)
            if count > MAX_VALUES:
                raise Refused(
                    "bad_request",
                    Text(
                        "A message holds at most {most} values.",
                        "Un message contient {most} valeurs au plus.",
                    ).format(most=MAX_VALUES),
                )
            if type(container) is dict:
                for key in container:
                    if type(key) is not str:
                        raise Refused("bad_request", f"Keys must be text, not {quote(key)}.")
                container = container.values()
            for value in container:
                kind = type(value)
                if kind in _SCALARS:
                    continue
                if kind is dict or kind is list:
                    below.append(value)
                elif kind is not float or not math.isfinite(value):
                    raise Refused("bad_request", f"{quote(value)} is not a value that JSON has.")
        if not below:
            return
        level = below
    raise Refused(
        "bad_request",
        Text("A message is nested at most {most} deep.", "Un message a {most} niveaux au plus.").format(
            most=MAX_DEPTH
        ),
    )


def _may_hold_too_much(body: bytes | str) -> bool:
    """False if a glance at its bytes shows that `_check_values` would find nothing, as for nearly all."""
    if len(body) > MAX_VALUES:
        return True
    if isinstance(body, str):
        return body.count("{") + body.count("[") > MAX_DEPTH
    return _FEW_MAPS_AND_NO_ODD_VALUE.fullmatch(body) is None


def read_request(message: dict[str, Any], body: bytes | str) -> Any:
    """`body` is what the message was decoded from."""
    if _may_hold_too_much(body):
        _check_values(message)
    kind = message.get("type")
    if type(kind) is not str:
        raise Refused("bad_request", "A request needs a `type`, as text.")
    if kind not in REQUESTS:
        raise Refused("bad_request", unknown("request", kind, REQUESTS))
    return from_message(message, REQUESTS[kind])


def _fields(reply: Any) -> dict[str, Any]:
    def value(item: Any) -> Any:
        if isinstance(item, list):
            return [value(each) for each in item]
        return _fields(item) if attrs.has(type(item)) and not isinstance(item, Text) else item

    return {key: value(item) for key, item in attrs.asdict(reply, recurse=False).items() if item is not None}


def ok(request_id: int, reply: object = None) -> bytes:
    return pack({"type": "ok", "id": request_id, **({} if reply is None else _fields(reply))})


def error(request_id: int | None, refusal: Refused, language: str) -> bytes:
    return pack({"type": "error", **_fields(Error(refusal.code, refusal.reason[language], request_id))})


def notice(told: Notice) -> bytes:
    return pack({"type": "notice", **_fields(told)})
