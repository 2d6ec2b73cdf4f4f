"""Reaching a table that another server holds, by speaking the protocol to it on a client's behalf.

The way is direct and not through the store, so that no token is ever stored and no update can be lost.
A server's name in the store is `KEY@HOST:PORT`; its key is good for as long as it runs.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import trio

from brelan._errors import Refused
from brelan._packing import pack, unpack
from brelan._protocol.frames import Frames, frame
from brelan._protocol.requests import PROTOCOL
from brelan._server.hall import Elsewhere, Hall
from brelan._server.journal import UNAVAILABLE
from brelan._server.tokens import fits
from brelan._store.store import StoreError

if TYPE_CHECKING:
    from brelan._server.session import Session

_CONNECT_SECONDS = 2
_MOST_DOUBTS = 3
_UPDATE = pack("type") + pack("update")
_LONGEST_MESSAGE = 1 << 26


class Relay:
    """One request is in flight at a time, so any reply is the one that is awaited."""

    def __init__(self, session: "Session", there: Elsewhere, stream: trio.SocketStream) -> None:
        self.code, self.holder = there.code, there.holder
        self.scope = trio.CancelScope()
        self._session, self._stream = session, stream
        self._replied = trio.Event()
        self._reply: dict[str, Any] | None = None
        self._greeted = self._ended = self._say_leave = False
        self._joining = self._unseated = False
        self.doubts = 0

    async def carry(self) -> None:
        session, frames = self._session, Frames(_LONGEST_MESSAGE)
        session.hall.relays.add(self)
        try:
            with self.scope, suppress(trio.BrokenResourceError):
                async for chunk in self._stream:
                    frames.feed(chunk)
                    while (message := frames.take()) is not None and not self.scope.cancel_called:
                        await self._pass_on(message)
            if self._say_leave:
                with trio.move_on_after(1), suppress(trio.BrokenResourceError, trio.BusyResourceError):
                    await self._stream.send_all(frame(pack({"type": "leave", "id": 0})))
                    await self._stream.send_eof()
                    async for _ in self._stream:
                        pass
        finally:
            self._ended = True
            session.hall.relays.discard(self)
            if session.relay is self:
                session.relay = None
                session.dismiss()
            self._replied.set()
            await trio.aclose_forcefully(self._stream)

    async def _pass_on(self, packed: bytes) -> None:
        session = self._session
        message = None if packed.startswith(_UPDATE, 1) else unpack(packed)
        if self._joining and (message is None or message["type"] == "ok"):
            self._joining = self._unseated = False
            if session.relay is not self:
                session.leave(on_purpose=True)
                session.relay = self
                await session.hall.journal.settled()  # the last of the old table's updates
        if self._greeted:
            session.link.send([packed])
        if message is not None and message["type"] in ("ok", "error"):
            self._reply = message
            self._replied.set()
        elif message is not None and message.get("kind") == "unseated":
            self._unseated = True
        if self._unseated and self._replied.is_set():
            self.hang_up(on_purpose=False)
            session.mind_the_lobby()

    async def _exchange(self, message: dict[str, Any]) -> dict[str, Any] | None:
        self._replied, self._reply = trio.Event(), None
        if not self._ended:
            with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                await self._stream.send_all(frame(pack(message)))
                await self._replied.wait()
        return self._reply

    async def greet(self) -> bool:
        session = self._session
        hello = {
            "type": "hello",
            "id": 0,
            "protocol": PROTOCOL,
            "name": session.name,
            "text": session.wants_text,
        }
        password = f"{self.holder.partition('@')[0]} {session.address.name}"
        reply = await self._exchange(hello | {"language": session.language, "password": password})
        self._greeted = reply is not None and reply["type"] == "ok"
        return self._greeted

    async def ask(self, message: dict[str, Any]) -> None:
        """Send a request on. Its reply goes straight to the client."""
        if isinstance(token := message.get("host_token"), str) and fits(
            token, *self._session.hall.admin_tokens
        ):
            message = message | {"host_token": self.holder.partition("@")[0]}
        self._joining = message["type"] in ("join", "watch")
        reply = await self._exchange(message)
        self._joining = False
        if reply is None:
            raise Refused("unavailable", UNAVAILABLE)
        if message["type"] == "leave":
            self.hang_up(on_purpose=False)

    def hang_up(self, *, on_purpose: bool) -> None:
        if self._session.relay is self:
            self._session.relay = None
        self._say_leave = on_purpose
        self.scope.cancel()


async def forward(session: "Session", there: Elsewhere, message: dict[str, Any]) -> bool:
    """Have the table's holder answer a request. False if it could not be reached, and was asked nothing."""
    relay = session.relay
    if relay is not None and (relay.code, relay.holder) == (there.code, there.holder):
        await relay.ask(message)
        return True
    host, _, port = there.holder.partition("@")[2].rpartition(":")
    relay, greeted = None, False
    try:
        with trio.move_on_after(_CONNECT_SECONDS), suppress(OSError):
            relay = Relay(session, there, await trio.open_tcp_stream(host, int(port)))
            session.hall.spawn(relay.carry)
            greeted = await relay.greet()
        if relay is not None and greeted:
            await relay.ask(message)
    finally:
        if relay is not None and session.relay is not relay:
            relay.hang_up(on_purpose=False)
    return greeted


async def watch_holders(hall: Hall) -> None:
    """A frozen server closes no connection: its relays are ended when its leases run out."""
    while True:
        await trio.sleep(1)
        with suppress(StoreError):
            relays = list(hall.relays)
            codes = list({relay.code for relay in relays})
            holders = dict(zip(codes, await hall.store.holders(codes), strict=True))
            for relay in relays:
                holder = holders[relay.code]
                # After an outage of the store, a table is nobody's until its holder takes it back.
                relay.doubts = relay.doubts + 1 if holder is None and relay.code not in hall.rooms else 0
                if holder != relay.holder and relay.doubts in (0, _MOST_DOUBTS):
                    relay.scope.cancel()
