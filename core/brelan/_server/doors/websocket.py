"""The protocol over a WebSocket, in msgpack or in JSON. Compression is never agreed to."""

import json

import trio
from wsproto import WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import BytesMessage, CloseConnection, Event, Ping, TextMessage

from brelan._errors import Refused
from brelan._net.connection import Connection
from brelan._packing import unpack
from brelan._protocol.frames import MAX_MESSAGE
from brelan._server.clients.client import Client
from brelan._server.clients.dispatcher import Dispatcher
from brelan._server.limits import Address
from brelan._server.tasks import Tasks
from brelan._text import Text

_GOING_AWAY = 1001
_GOODBYE_SECONDS = 1


class _Link:
    __slots__ = ("as_json", "connection", "heard", "listening", "websocket")

    def __init__(self, connection: Connection, websocket: WSConnection) -> None:
        self.connection = connection
        self.websocket = websocket
        self.as_json = False
        self.heard = trio.current_time()
        self.listening = False
        """While one of its requests is being answered, its pongs lie unread."""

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
        state = self.websocket.state
        closing = state is ConnectionState.REMOTE_CLOSING and isinstance(events[0], CloseConnection)
        if state is ConnectionState.OPEN or closing:
            self.connection.send(b"".join([self.websocket.send(event) for event in events]))


class WebSocketDoor:
    def __init__(self, dispatcher: Dispatcher, tasks: Tasks, dead_seconds: float) -> None:
        self._dispatcher = dispatcher
        self._tasks = tasks
        self._dead_seconds = dead_seconds
        self._links: set[_Link] = set()
        self._pinging = False

    async def _ping(self) -> None:
        """A proxy hides a dead browser from TCP, and ends a connection that stays quiet."""
        dead_seconds = self._dead_seconds
        while self._links:
            await trio.sleep(dead_seconds / 3)
            for link in list(self._links):
                if trio.current_time() - link.heard > dead_seconds and link.listening:
                    link.connection.scope.cancel()
                link.emit(Ping())
                await trio.lowlevel.checkpoint()
        self._pinging = False

    async def converse(
        self, connection: Connection, websocket: WSConnection, address: Address, refusal: Refused | None
    ) -> None:
        link = _Link(connection, websocket)
        client = self._dispatcher.connect(link, address, refusal)
        self._links.add(link)
        if not self._pinging:
            self._pinging = True
            self._tasks.spawn(self._ping)
        try:
            await _read(self._dispatcher, link, client)
        except Refused as last:
            await self._dispatcher.turn_out(client, last, lambda: link.emit(CloseConnection(1008)))
        finally:
            self._links.discard(link)
            client.leave(on_purpose=False)
            await _say_going_away(link)

    async def close(self) -> None:
        """Tell every browser that the server is going away."""
        links = list(self._links)
        for link in links:
            link.emit(CloseConnection(_GOING_AWAY))
        with trio.move_on_after(_GOODBYE_SECONDS):
            for link in links:
                await link.connection.flush()


async def _say_going_away(link: _Link) -> None:
    """For a connection that was dismissed or idle, whose task is being cancelled."""
    if link.websocket.state is ConnectionState.OPEN and not link.connection.overflowed:
        link.emit(CloseConnection(_GOING_AWAY))
        with trio.CancelScope(relative_deadline=_GOODBYE_SECONDS, shield=True):
            await link.connection.flush()


async def _read(dispatcher: Dispatcher, link: _Link, client: Client) -> None:
    body = bytearray()
    while True:
        for count, event in enumerate(link.websocket.events()):
            if count:
                await trio.lowlevel.checkpoint()
            if isinstance(event, CloseConnection):
                link.emit(event.response())
                await link.connection.say_goodbye()
                return
            if isinstance(event, TextMessage | BytesMessage):
                body += event.data.encode() if isinstance(event.data, str) else event.data
                if not client.greeted:
                    link.as_json = isinstance(event, TextMessage)
                if len(body) > MAX_MESSAGE:
                    raise Refused(
                        "bad_frame",
                        Text(
                            "A message is at most {most} bytes.", "Un message fait {most} octets au plus."
                        ).format(most=MAX_MESSAGE),
                    )
                if event.message_finished:
                    await dispatcher.receive(
                        client, body.decode() if isinstance(event, TextMessage) else bytes(body)
                    )
                    body.clear()
                    continue
            elif isinstance(event, Ping):
                link.emit(event.response())
            # Pings and scraps of a message are work too.
            if not client.afford(0.25, trio.current_time()):
                await client.address.slow_down(1)
        link.listening = True
        chunk = await link.connection.receive()
        link.listening = False
        if not chunk:
            return
        link.heard = trio.current_time()
        link.websocket.receive_data(chunk)
