"""One connection to a server: its address, its frames, and the replies that it owes."""

import os
import ssl
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgpack
import trio

from brelan_clients._sdk.errors import Refused, Unreachable

Message = dict[str, Any]

DEFAULT_PORT = 7852
MAX_REQUEST_BYTES = 64 * 1024
MAX_MESSAGE_BYTES = 16 * 1024 * 1024
MAX_QUEUED_REQUESTS = 64
# After this much silence a ping is sent; after as much again the connection counts as dead.
SILENCE_SECONDS = 30

_BROKEN = (OSError, trio.BrokenResourceError, trio.ClosedResourceError)


class Address(NamedTuple):
    scheme: str
    host: str
    port: int

    @classmethod
    def parse(cls, url: str) -> "Address":
        try:
            parts = urlsplit(url if "://" in url else f"tcp://{url}")
            if parts.scheme in ("tcp", "tls") and parts.hostname and parts.hostname.encode("idna"):
                return cls(parts.scheme, parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
        except ValueError:
            pass
        raise Unreachable(f"{url!r} is not a server's address: write tcp://HOST:PORT or tls://HOST:PORT.")

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"

    async def open(self, ssl_context: ssl.SSLContext | None) -> trio.abc.Stream:
        try:
            stream = await trio.open_tcp_stream(self.host, self.port)
            if self.scheme == "tcp":
                return stream
            context = ssl_context or ssl.create_default_context()
            # Frames carry their length, so a truncated stream cannot pass for a whole one.
            secure = trio.SSLStream(stream, context, server_hostname=self.host, https_compatible=True)
            try:
                await secure.do_handshake()
            except BaseException:
                await trio.aclose_forcefully(secure)
                raise
            return secure
        except _BROKEN as error:
            raise Unreachable(f"Cannot reach {self}: {_cause(error)}.") from None


def _cause(error: BaseException) -> str:
    while True:
        if isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        elif error.__cause__ is not None:
            error = error.__cause__
        else:
            break
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    if isinstance(error, ssl.SSLError):
        return "it does not answer in TLS"
    if isinstance(error, OSError) and error.errno:
        return (os.strerror(error.errno) if error.errno > 0 else error.strerror or "unknown host").lower()
    return "the connection was closed"


def _map(pairs: list[tuple[object, Any]]) -> Message:
    """A game that slips and keys a map by seat gets what a browser would, and not a lost connection."""
    return {str(key): value for key, value in pairs}


class Call:
    """A request on its way. Once `done`, a `reply` of None means that the link broke first."""

    def __init__(self, request: Message) -> None:
        self.request = request
        self.reply: Message | None = None
        self.done = trio.Event()


class Link:
    """`on_message` gets each message as it is read, with its request if it is a reply."""

    def __init__(
        self,
        stream: trio.abc.Stream,
        on_message: Callable[[Message, Message | None], None],
        at_table: Callable[[], bool],
    ) -> None:
        self._stream = stream
        self._on_message = on_message
        self._at_table = at_table
        self._ids = count(1)
        self._calls: dict[int, Call] = {}
        # A task of its own writes, so that a caller's cancellation never leaves half a frame.
        self._queue, self._queued = trio.open_memory_channel[bytes](MAX_QUEUED_REQUESTS)
        self._scope = trio.CancelScope()
        self.alive = True

    async def send(self, request: Message) -> Call:
        """Queue a request. If this is cancelled, nothing was sent."""
        call, number = Call(request), next(self._ids)
        try:
            body = msgpack.packb(request | {"id": number})
        except (OverflowError, ValueError) as error:
            raise Refused("bad_request", f"This `{request['type']}` cannot be sent: {error}.") from None
        if len(body) > MAX_REQUEST_BYTES:
            raise Refused("bad_request", f"A request is at most {MAX_REQUEST_BYTES} bytes, not {len(body)}.")
        self._calls[number] = call
        try:
            await self._queue.send(len(body).to_bytes(4, "big") + body)
        except trio.BrokenResourceError:
            call.done.set()
        except BaseException:
            self._calls.pop(number, None)
            raise
        return call

    def hang_up(self) -> None:
        self.alive = False
        self._scope.cancel()

    async def run(self) -> None:
        """Read and write until the link ends, for whatever reason."""
        try:
            with self._scope:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._write)
                    try:
                        await self._read()
                    except (*_BROKEN, ValueError):
                        pass  # ValueError: what came is not Brelan's protocol
                    finally:
                        self.hang_up()
        finally:
            self.alive = False
            self._queued.close()
            for call in self._calls.values():
                call.done.set()
            await trio.aclose_forcefully(self._stream)

    async def _write(self) -> None:
        try:
            async for frame in self._queued:
                await self._stream.send_all(frame)
        except _BROKEN:
            pass  # the reader finds out too, once it has read the server's last words

    async def _read(self) -> None:
        buffer, pinged = bytearray(), False
        while True:
            with trio.move_on_after(SILENCE_SECONDS) as silence:
                data = await self._stream.receive_some()
            if silence.cancelled_caught:
                if pinged:
                    return
                if self._calls or self._at_table():
                    pinged = True
                    with trio.move_on_after(SILENCE_SECONDS):
                        await self.send({"type": "ping"})
                continue
            if not data:
                return
            pinged = False
            buffer += data
            while len(buffer) >= 4:
                end = 4 + int.from_bytes(buffer[:4], "big")
                if end > MAX_MESSAGE_BYTES:
                    return
                if len(buffer) < end:
                    break
                self._receive(msgpack.unpackb(buffer[4:end], strict_map_key=False, object_pairs_hook=_map))
                del buffer[:end]

    def _receive(self, message: Any) -> None:
        if not isinstance(message, dict):
            raise ValueError("a message is a map")
        if message.get("type") not in ("ok", "error"):
            self._on_message(message, None)
            return
        # An error without an id is the server's reason for closing: it answers the oldest request.
        number = message.get("id", next(iter(self._calls), None))
        if isinstance(number, int) and (call := self._calls.pop(number, None)):
            self._on_message(message, call.request)
            call.reply = message
            call.done.set()
