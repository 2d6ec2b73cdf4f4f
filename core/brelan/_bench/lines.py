"""A player's line to the server, by each of its doors."""

import base64
import os
import socket
from typing import Any, Literal, NamedTuple

import msgpack
import orjson

from brelan._errors import Refused
from brelan._protocol.frames import Frames, frame
from brelan._server.doors.websocket_frames import BINARY, TEXT, header, next_frame

Door = Literal["tcp", "websocket", "page"]
"""`websocket` is in msgpack. `page` is as the page connects: in JSON, with sentences."""
Message = dict[str, Any]
_PING = 0x89
_PONG = 0x8A
_LONGEST = 1 << 26
_UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: %b\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Ports(NamedTuple):
    tcp: int
    web: int


class Line:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), 30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def receive(self) -> bytes:
        if chunk := self.socket.recv(65536):
            return chunk
        raise Refused("unavailable", "The server closed a connection.")

    def encode(self, message: Message) -> bytes:
        raise NotImplementedError

    def decode(self, chunk: bytes) -> list[Message]:
        """The messages that this completes."""
        raise NotImplementedError


class _TcpLine(Line):
    def __init__(self, port: int) -> None:
        super().__init__(port)
        self._frames = Frames(_LONGEST)

    def encode(self, message: Message) -> bytes:
        return frame(msgpack.packb(message))

    def decode(self, chunk: bytes) -> list[Message]:
        self._frames.feed(chunk)
        return [msgpack.unpackb(body, strict_map_key=False) for body in iter(self._frames.take, None)]


def _masked(kind: int, body: bytes) -> bytes:
    """A mask of zeros costs us nothing, and the server as much as any other."""
    first, second, *size = header(kind, len(body))
    return bytes([first, second | 0x80, *size, 0, 0, 0, 0]) + body


class _WebSocketLine(Line):
    def __init__(self, port: int, *, as_json: bool) -> None:
        super().__init__(port)
        self._as_json = as_json
        self._buffer = bytearray()
        self.socket.sendall(_UPGRADE % base64.b64encode(os.urandom(16)))
        answer = b""
        while b"\r\n\r\n" not in answer:
            answer += self.receive()
        self._buffer += answer.partition(b"\r\n\r\n")[2]

    def encode(self, message: Message) -> bytes:
        return (
            _masked(TEXT, orjson.dumps(message)) if self._as_json else _masked(BINARY, msgpack.packb(message))
        )

    def decode(self, chunk: bytes) -> list[Message]:
        buffer = self._buffer
        buffer += chunk
        messages = []
        while span := next_frame(buffer, _LONGEST):
            kind = buffer[0]
            body = buffer[span[0] : span[1]]
            del buffer[: span[1]]
            if kind == TEXT:
                messages.append(orjson.loads(body))
            elif kind == BINARY:
                messages.append(msgpack.unpackb(body, strict_map_key=False))
            elif kind == _PING:
                self.socket.sendall(_masked(_PONG, bytes(body)))
        return messages


def open_line(ports: Ports, door: Door) -> Line:
    return _TcpLine(ports.tcp) if door == "tcp" else _WebSocketLine(ports.web, as_json=door == "page")
