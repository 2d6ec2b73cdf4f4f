"""The protocol over TCP."""

import trio

from brelan._errors import Refused
from brelan._net.connection import Connection
from brelan._net.reader import SharedReader
from brelan._protocol.frames import Frames, frame
from brelan._server.clients.dispatcher import Dispatcher, Later
from brelan._server.limits import Address


class _Link:
    __slots__ = ("connection", "frame", "write")

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.frame = frame
        self.write = connection.send


class TcpDoor:
    """With `for_peers`, it is the door by which the cluster's other servers relay their clients."""

    def __init__(self, dispatcher: Dispatcher, reader: SharedReader, *, for_peers: bool = False) -> None:
        self._dispatcher = dispatcher
        self._reader = reader
        self._for_peers = for_peers

    async def converse(self, connection: Connection, address: Address, refusal: Refused | None) -> None:
        dispatcher = self._dispatcher
        client = dispatcher.connect(_Link(connection), address, refusal, peer=self._for_peers)
        frames = Frames()

        def hear(chunk: bytes) -> Later | None:
            """One message at most, so that a client who sends many at once takes turns with the others."""
            if (body := frames.lone(chunk)) is not None:
                return dispatcher.take(client, body)
            frames.feed(chunk)
            if (body := frames.take()) is None:
                return None
            return dispatcher.take(client, body) or (trio.lowlevel.checkpoint if frames.begun else None)

        try:
            while later := await self._reader.listen(connection, hear):
                await later()
                while (body := frames.take()) is not None:
                    await trio.lowlevel.checkpoint()
                    await dispatcher.receive(client, body)
            await dispatcher.finish_replies(client)
        except Refused as last:
            await dispatcher.turn_out(client, last)
        finally:
            client.leave(on_purpose=False)
