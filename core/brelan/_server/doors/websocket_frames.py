"""The frames of a WebSocket (RFC 6455, section 5.2), for the messages that come in one piece.

Nearly all do, and wsproto would take as long over one as the table does over the move. Every other frame is
left to it: pings, closings, fragments, and all that is malformed.
"""

from functools import lru_cache

from brelan._errors import Refused
from brelan._protocol.frames import MAX_MESSAGE
from brelan._text import Text

TEXT = 0x81
BINARY = 0x82
"""The first byte of a message in one piece."""
_MASKED = 0x80
_IN_TWO_BYTES = 126
_IN_EIGHT_BYTES = 127
_MASK_SIZE = 4
_TOO_LONG = Text("A message is at most {most} bytes.", "Un message fait {most} octets au plus.")


def too_long() -> Refused:
    return Refused("bad_frame", _TOO_LONG.format(most=MAX_MESSAGE))


@lru_cache(maxsize=4096)
def header(kind: int, size: int) -> bytes:
    if size < _IN_TWO_BYTES:
        return bytes([kind, size])
    if size < 1 << 16:
        return bytes([kind, _IN_TWO_BYTES]) + size.to_bytes(2)
    return bytes([kind, _IN_EIGHT_BYTES]) + size.to_bytes(8)


def next_frame(buffer: bytearray, longest: int = MAX_MESSAGE) -> tuple[int, int] | None:
    """Where the first frame's body starts and ends, once all of it has come."""
    if len(buffer) < 2:
        return None
    size = buffer[1] & ~_MASKED
    start = 2
    if size >= _IN_TWO_BYTES:
        start += 2 if size == _IN_TWO_BYTES else 8
        if len(buffer) < start:
            return None
        size = int.from_bytes(buffer[2:start])
        if size > longest:
            raise too_long()
    if buffer[1] & _MASKED:
        start += _MASK_SIZE
    return (start, start + size) if len(buffer) >= start + size else None


def whole_message(buffer: bytearray, start: int, end: int) -> bytes | str | None:
    """What the first frame holds, if it is a sound message in one piece."""
    kind = buffer[0]
    if kind not in (TEXT, BINARY) or not buffer[1] & _MASKED:
        return None
    size = end - start
    mask = (buffer[start - _MASK_SIZE : start] * (size // _MASK_SIZE + 1))[:size]
    body = (int.from_bytes(buffer[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
    try:
        return body.decode() if kind == TEXT else body
    except UnicodeDecodeError:
        return None
