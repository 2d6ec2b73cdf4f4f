"""A WebSocket is pinged only while it is quiet, and is closed once it has been so for `dead_seconds`."""

import json
import math
from contextlib import asynccontextmanager

import trio
from wsproto import WSConnection, events
from wsproto.connection import ConnectionType

from brelan._server.doors.websocket import WebSocketDoor
from brelan._server.tasks import Tasks
from tests.support.app import library_of, running_app
from tests.support.snap import Snap


class Browser:
    """It is also the server's connection to it, and the reader of that."""

    overflowed = False

    def __init__(self):
        self.scope = trio.CancelScope()
        self.pinged_at = []
        self.closed_at = None
        self._sending, self._sent = trio.open_memory_channel(math.inf)
        self._own_end = WSConnection(ConnectionType.CLIENT)
        self.servers_end = WSConnection(ConnectionType.SERVER)
        self.servers_end.receive_data(self._own_end.send(events.Request("here", "/ws")))
        next(self.servers_end.events())
        self.send(self.servers_end.send(events.AcceptConnection()))

    def say(self, kind, **fields):
        message = events.TextMessage(json.dumps({"type": kind, "id": 1, **fields}))
        self._sending.send_nowait(self._own_end.send(message))

    def send(self, data):
        self._own_end.receive_data(data)
        for event in self._own_end.events():
            if isinstance(event, events.Ping):
                self.pinged_at.append(trio.current_time())
            elif isinstance(event, events.CloseConnection):
                self.closed_at = trio.current_time()

    async def listen(self, connection, hear):
        while (later := hear(await self._sent.receive())) is None:
            pass
        return later

    async def flush(self):
        pass


@asynccontextmanager
async def connected(folder):
    async with running_app(folder, library_of(Snap)) as app, trio.open_nursery() as nursery:
        browser = Browser()
        door = WebSocketDoor(app.dispatcher, browser, Tasks(nursery), dead_seconds=90)

        async def converse():
            with browser.scope:
                await door.converse(browser, browser.servers_end, app.limiter.address("::1"), None, b"")

        nursery.start_soon(converse)
        browser.say("hello", protocol=1, name="Ana")
        yield browser
        nursery.cancel_scope.cancel()


async def test_a_quiet_one_is_pinged_three_times_and_then_closed(tmp_path, autojump_clock):
    async with connected(tmp_path) as browser:
        await trio.sleep(200)
        assert (browser.pinged_at, browser.closed_at) == ([30, 60, 90], 100)


async def test_one_that_speaks_as_often_as_the_page_is_never_pinged(tmp_path, autojump_clock):
    async with connected(tmp_path) as browser:
        await trio.sleep(1)
        for _ in range(10):
            browser.say("ping")
            await trio.sleep(20)
        assert (browser.pinged_at, browser.closed_at) == ([], None)
