"""The protocol over a WebSocket, in msgpack or in JSON. Compression is never agreed to."""

import json

import trio
from wsproto import WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import BytesMessage, CloseConnection, Event, Ping, TextMessage

from brelan._errors import Refused
from brelan._packing import unpack
from brelan._protocol.frames import MAX_MESSAGE
from brelan._server.hall import Hall
from brelan._server.limits import Address
from brelan._server.session import Session
from brelan._server.wire import Wire


class _Link:
    __slots__ = ("as_json", "connection", "heard", "wire")

    def __init__(self, wire: Wire, connection: WSConnection) -> None:
        self.wire, self.connection, self.as_json, self.heard = wire, connection, False, trio.current_time()

    def send(self, messages: list[bytes]) -> None:
        if self.as_json:
            texts = (
                json.dumps(unpack(m), ensure_ascii=False, separators=(",", ":"), default=repr)
                for m in messages
            )
            self.emit(*map(TextMessage, texts))
        else:
            self.emit(*map(BytesMessage, messages))

    def emit(self, *events: Event) -> None:
        state = self.connection.state
        closing = state is ConnectionState.REMOTE_CLOSING and isinstance(events[0], CloseConnection)
        if state is ConnectionState.OPEN or closing:
            self.wire.send(b"".join([self.connection.send(event) for event in events]))


class WebSockets:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._links: set[_Link] = set()
        self._pinging = False

    async def _ping(self) -> None:
        """A proxy hides a dead browser from TCP, and ends a connection that stays quiet."""
        dead_seconds = self._hall.settings.limits.dead_seconds
        while self._links:
            await trio.sleep(dead_seconds / 3)
            for link in list(self._links):
                if trio.current_time() - link.heard > dead_seconds:
                    link.wire.scope.cancel()
                link.emit(Ping())
                await trio.lowlevel.checkpoint()
        self._pinging = False

    async def converse(
        self, wire: Wire, connection: WSConnection, address: Address, refusal: Refused | None
    ) -> None:
        link = _Link(wire, connection)
        session = Session(self._hall, link, address, refusal)
        self._links.add(link)
        if not self._pinging:
            self._pinging = True
            self._hall.spawn(self._ping)
        try:
            await _read(link, session)
        except Refused as last:
            await session.turn_out(last, lambda: link.emit(CloseConnection(1008)))
        finally:
            self._links.discard(link)
            session.end()


async def _read(link: _Link, session: Session) -> None:
    body = bytearray()
    while True:
        for count, event in enumerate(link.connection.events()):
            if count:
                await trio.lowlevel.checkpoint()
            if isinstance(event, CloseConnection):
                link.emit(event.response())
                await link.wire.say_goodbye()
                return
            if isinstance(event, TextMessage | BytesMessage):
                body += event.data.encode() if isinstance(event.data, str) else event.data
                if not session.greeted:
                    link.as_json = isinstance(event, TextMessage)
                if len(body) > MAX_MESSAGE:
                    raise Refused("bad_frame", f"A message is at most {MAX_MESSAGE} bytes.")
                if event.message_finished:
                    await session.receive(body.decode() if isinstance(event, TextMessage) else bytes(body))
                    body.clear()
                    continue
            elif isinstance(event, Ping):
                link.emit(event.response())
            # Pings and scraps of a message are work too.
            if not session.afford(0.25):
                await session.address.cool_off(1)
        if not (chunk := await link.wire.receive()):
            return
        link.heard = trio.current_time()
        link.connection.receive_data(chunk)
