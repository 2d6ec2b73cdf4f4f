"""msgpack, extended with `Text`, and with read-only maps that are packed only once.

Events and views are packed once, inside the step that made them. From then on they are bytes: compared,
stored and spliced into messages without being looked at, and out of reach of the game that made them.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any

import msgpack

from brelan._recipes import Recipe
from brelan._text import Text, with_recipe

# No UTF-8 string holds these bytes, so a search for them tells whether a message needs translating.
TEXT_MARK = b"\xc1\xc1\xc1\xc1"
NIL = b"\xc0"
_TEXT = 1
_CONSTANT = 2


@lru_cache(maxsize=2048)
def _pack_text(en: str, fr: str, recipe: Recipe | None) -> object:
    """The recipe is packed apart, so that a reader of English or French need not open it."""
    parts = [en, fr] if recipe is None else [en, fr, msgpack.packb(recipe)]
    return msgpack.ExtType(_TEXT, TEXT_MARK + msgpack.packb(parts))


class _Constant:
    """A read-only map as a key of a cache, which keeps it alive so that its identity stays its own."""

    def __init__(self, value: MappingProxyType[Any, Any]) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Constant) and other.value is self.value


@lru_cache(maxsize=64)
def _pack_constant(constant: _Constant) -> object:
    """It is marked as a text is, so that it too is opened before it goes to a client."""
    return msgpack.ExtType(_CONSTANT, TEXT_MARK + pack_alone(dict(constant.value)))


def _pack_other(value: object) -> object:
    if isinstance(value, Text):
        return _pack_text(value.en, value.fr, value._recipe)
    if isinstance(value, MappingProxyType):
        return _pack_constant(_Constant(value))
    raise TypeError(f"a {type(value).__name__} cannot be sent or stored; use lists, dicts and plain values")


def _unpack_other(language: str | None, code: int, data: bytes) -> object:
    packed = data[len(TEXT_MARK) :]
    if code == _CONSTANT:
        return unpack(packed, language)
    parts = msgpack.unpackb(packed)
    if language == "en":
        return parts[0]
    if language == "fr":
        return parts[1] or parts[0]
    recipe = msgpack.unpackb(parts[2], use_list=False) if len(parts) > 2 else None
    text = with_recipe(parts[0], parts[1], recipe)
    return text if language is None else text[language]


_HOOKS = {language: partial(_unpack_other, language) for language in (None, "en", "fr")}


def pack_alone(value: object) -> bytes:
    """As `pack`, for use outside the main thread."""
    packed: bytes = msgpack.packb(value, default=_pack_other)
    return packed


pack: Callable[[object], bytes] = msgpack.Packer(default=_pack_other).pack


def unpack(data: bytes, language: str | None = None) -> Any:
    """Read bytes of our own making. With a language, each `Text` becomes a string."""
    hook = _HOOKS.get(language) or partial(_unpack_other, language)
    return msgpack.unpackb(data, ext_hook=hook, strict_map_key=False)


def unpack_all(data: bytes | bytearray) -> list[Any]:
    """Read values that were packed one after another."""
    unpacker = msgpack.Unpacker(ext_hook=_HOOKS[None], strict_map_key=False)
    unpacker.feed(data)
    return list(unpacker)


def map_header(size: int) -> bytes:
    return _SHORT_MAPS[size] if size < 16 else b"\xdf" + size.to_bytes(4, "big")


def array_header(size: int) -> bytes:
    return _SHORT_ARRAYS[size] if size < 16 else b"\xdd" + size.to_bytes(4, "big")


def read_array_header(data: bytes, start: int) -> tuple[int, int]:
    """The number of items in the array that starts there, and the size of its header."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(data[start : start + 5])
    return unpacker.read_array_header(), unpacker.tell()


_SHORT_MAPS = [bytes([0x80 + size]) for size in range(16)]
_SHORT_ARRAYS = [bytes([0x90 + size]) for size in range(16)]
