"""The protocol over a WebSocket, in msgpack or in JSON. Compression is never agreed to."""

from functools import partial

import trio
from wsproto import WSConnection
from wsproto.connection import ConnectionState
from wsproto.events import BytesMessage, CloseConnection, Event, Ping, TextMessage

from brelan._errors import Refused
from brelan._net.connection import Connection
from brelan._net.reader import SharedReader
from brelan._protocol.frames import MAX_MESSAGE
from brelan._server.clients.client import Client
from brelan._server.clients.dispatcher import Dispatcher, Later
from brelan._server.doors.websocket_frames import BINARY, TEXT, header, next_frame, too_long, whole_message
from brelan._server.limits import Address
from brelan._server.tasks import Tasks
from brelan._server.wording import wording_of

_GOING_AWAY = 1001
_GOODBYE_SECONDS = 1
_ROUNDS_TILL_DEAD = 9
_ROUNDS_TILL_PING = 3
_LINKS_AT_ONCE = 30
_COST_OF_A_SCRAP = 0.25


class _Link:
    __slots__ = ("connection", "is_open", "kind", "listening", "quiet_rounds", "websocket")

    def __init__(self, connection: Connection, websocket: WSConnection) -> None:
        self.connection = connection
        self.websocket = websocket
        self.is_open = True
        """No message may follow our closing frame."""
        self.kind = BINARY
        self.quiet_rounds = 0
        """The rounds of pings since it was last heard."""
        self.listening = False
        """While one of its requests is being answered, its pongs lie unread."""

    def frame(self, message: bytes) -> bytes:
        return header(self.kind, len(message)) + message

    def write(self, frames: bytes) -> None:
        if self.is_open:
            self.connection.send(frames)

    def ping_if_quiet(self) -> None:
        self.quiet_rounds += 1
        if self.quiet_rounds > _ROUNDS_TILL_DEAD and self.listening:
            self.connection.scope.cancel()
        elif self.quiet_rounds % _ROUNDS_TILL_PING == 0:
            self.emit(Ping())

    def emit(self, event: Event) -> None:
        """A ping, a pong or a closing."""
        is_closing = isinstance(event, CloseConnection)
        if self.is_open and (is_closing or self.websocket.state is ConnectionState.OPEN):
            self.connection.send(self.websocket.send(event))
            self.is_open = not is_closing


class _Hearing:
    """One client's frames. As with `Dispatcher.take`, what must be awaited is returned."""

    __slots__ = ("_buffer", "_client", "_dispatcher", "_link", "_pieces", "has_ended")

    def __init__(self, dispatcher: Dispatcher, link: _Link, client: Client) -> None:
        self._dispatcher = dispatcher
        self._link = link
        self._client = client
        self._buffer = bytearray()
        self._pieces: bytearray | None = None
        """A message that has begun to come in fragments."""
        self.has_ended = False

    def hear(self, chunk: bytes) -> Later | None:
        """One frame at most, so that a client who sends many at once takes turns with the others."""
        self._link.quiet_rounds = 0
        buffer = self._buffer
        buffer += chunk
        if (body := next_frame(buffer)) is None:
            return self._charge_scrap() if chunk else None
        start, end = body
        message = whole_message(buffer, start, end) if self._pieces is None else None
        later = self._other_frame(bytes(buffer[:end])) if message is None else self._take(message)
        del buffer[:end]
        return later or (trio.lowlevel.checkpoint if buffer else None)

    def _take(self, message: bytes | str) -> Later | None:
        client = self._client
        if not client.greeted:
            as_json = isinstance(message, str)
            client.wording = wording_of(client.wording.language, client.wording.sentences, as_json)
            self._link.kind = TEXT if as_json else BINARY
        return self._dispatcher.take(client, message)

    def _other_frame(self, frame: bytes) -> Later | None:
        link = self._link
        link.websocket.receive_data(frame)
        for event in link.websocket.events():
            if isinstance(event, CloseConnection):
                link.emit(event.response())
                self.has_ended = True
                return link.connection.say_goodbye
            if isinstance(event, Ping):
                link.emit(event.response())
            elif isinstance(event, TextMessage | BytesMessage):
                pieces = self._pieces or bytearray()
                pieces += event.data.encode() if isinstance(event.data, str) else event.data
                if len(pieces) > MAX_MESSAGE:
                    raise too_long()
                self._pieces = None if event.message_finished else pieces
                if event.message_finished:
                    return self._take(pieces.decode() if isinstance(event, TextMessage) else bytes(pieces))
        return self._charge_scrap()

    def _charge_scrap(self) -> Later | None:
        """Pings and scraps of a message are work too."""
        if self._client.afford(_COST_OF_A_SCRAP, trio.current_time()):
            return None
        return partial(self._client.address.slow_down, 1)


class WebSocketDoor:
    def __init__(
        self, dispatcher: Dispatcher, reader: SharedReader, tasks: Tasks, dead_seconds: float
    ) -> None:
        self._dispatcher = dispatcher
        self._reader = reader
        self._tasks = tasks
        self._dead_seconds = dead_seconds
        self._links: set[_Link] = set()
        self._pinging = False

    async def _ping(self) -> None:
        """A proxy hides a dead browser from TCP, and ends a connection that stays quiet.

        Each round is spread over its time, since ten thousand pings at once would hold up the tables.
        """
        while links := list(self._links):
            starts = range(0, len(links), _LINKS_AT_ONCE)
            for start in starts:
                await trio.sleep(self._dead_seconds / _ROUNDS_TILL_DEAD / len(starts))
                for link in links[start : start + _LINKS_AT_ONCE]:
                    link.ping_if_quiet()
        self._pinging = False

    async def converse(
        self,
        connection: Connection,
        websocket: WSConnection,
        address: Address,
        refusal: Refused | None,
        early: bytes,
    ) -> None:
        """`early` is what came with the request to open it."""
        link = _Link(connection, websocket)
        client = self._dispatcher.connect(link, address, refusal)
        self._links.add(link)
        if not self._pinging:
            self._pinging = True
            self._tasks.spawn(self._ping)
        try:
            await self._read(link, _Hearing(self._dispatcher, link, client), early)
        except Refused as last:
            await self._dispatcher.turn_out(client, last, lambda: link.emit(CloseConnection(1008)))
        finally:
            self._links.discard(link)
            client.leave(on_purpose=False)
            await _say_going_away(link)
            link.is_open = False  # a round of pings may have it still

    async def _read(self, link: _Link, hearing: _Hearing, early: bytes) -> None:
        later = hearing.hear(early)
        while True:
            if later is None:
                link.listening = True
                later = await self._reader.listen(link.connection, hearing.hear)
                link.listening = False
            if later is None:
                return
            await later()
            if hearing.has_ended:
                return
            await trio.lowlevel.checkpoint()
            later = hearing.hear(b"")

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
    if link.is_open and not link.connection.overflowed:
        link.emit(CloseConnection(_GOING_AWAY))
        with trio.CancelScope(relative_deadline=_GOODBYE_SECONDS, shield=True):
            await link.connection.flush()
