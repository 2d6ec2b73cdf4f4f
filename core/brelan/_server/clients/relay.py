"""Reaching a table that another server holds, by speaking the protocol to it on a client's behalf.

The way is direct and not through the store, so no client's token is ever stored and no update is lost.
A server's name in the store is `KEY@HOST:PORT`; the key serves as its admin token for as long as it runs.

A relay is in one of four states:

    greeting    it says `hello` for its client, and passes nothing on
    asking      it carries one request, and is hung up after the reply unless that seated the client
    seated      it is the client's `relay`, from the first answer to a `join` or `watch` that succeeds
    ended       either side hung up. If the client was seated, it is dismissed, and comes back with its token
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import trio

from brelan._errors import Refused
from brelan._packing import pack, unpack
from brelan._protocol.frames import Frames, frame
from brelan._protocol.requests import PROTOCOL
from brelan._server.clients.client import Client
from brelan._server.tables.committer import UNAVAILABLE, Committer
from brelan._server.tables.registry import Elsewhere, Registry
from brelan._server.tasks import Tasks
from brelan._server.tokens import fits
from brelan._store.store import Store, StoreError

_CONNECT_SECONDS = 2
_MOST_DOUBTS = 3
_UPDATE = pack("type") + pack("update")
_LONGEST_MESSAGE = 1 << 26


class Relay:
    """One request is in flight at a time, so any reply is the one that is awaited."""

    def __init__(
        self,
        client: Client,
        there: Elsewhere,
        stream: trio.SocketStream,
        committer: Committer,
        admin_hashes: Sequence[bytes],
    ) -> None:
        self.code = there.code
        self.holder = there.holder
        self.scope = trio.CancelScope()
        self.doubts = 0
        """For how many seconds in a row the store has named no holder."""
        self._key = there.holder.partition("@")[0]
        self._client = client
        self._stream = stream
        self._committer = committer
        self._admin_hashes = admin_hashes
        self._replied = trio.Event()
        self._reply: dict[str, Any] | None = None
        self._greeted = False
        self._joining = False
        self._unseated = False
        self._say_leave = False
        self._ended = False

    async def carry(self) -> None:
        """Pass on what the holder sends, until either side hangs up."""
        frames = Frames(_LONGEST_MESSAGE)
        try:
            with self.scope, suppress(trio.BrokenResourceError):
                async for chunk in self._stream:
                    frames.feed(chunk)
                    while (message := frames.take()) is not None and not self.scope.cancel_called:
                        await self._pass_on(message)
            if self._say_leave:
                await self._leave()
        finally:
            self._ended = True
            if self._client.relay is self:
                self._client.relay = None
                self._client.dismiss()
            self._replied.set()
            await trio.aclose_forcefully(self._stream)

    async def _leave(self) -> None:
        with trio.move_on_after(1), suppress(trio.BrokenResourceError, trio.BusyResourceError):
            await self._stream.send_all(frame(pack({"type": "leave", "id": 0})))
            await self._stream.send_eof()
            async for _ in self._stream:
                pass

    async def _pass_on(self, packed: bytes) -> None:
        client = self._client
        # Most messages are updates, which need not be read. Their type follows the map's one-byte header.
        message = None if packed.startswith(_UPDATE, 1) else unpack(packed)
        if self._joining and (message is None or message["type"] == "ok"):
            self._joining = False
            self._unseated = False
            if client.relay is not self:
                client.leave(on_purpose=True)
                client.relay = self
                await self._committer.settled()  # the last of the old table's updates
        if self._greeted:
            client.tell(packed)
        if message is not None and message["type"] in ("ok", "error"):
            self._reply = message
            self._replied.set()
        elif message is not None and message.get("kind") == "unseated":
            self._unseated = True
        if self._unseated and self._replied.is_set():
            self.hang_up(on_purpose=False)
            client.reset_idle_limit()

    async def _exchange(self, message: dict[str, Any]) -> dict[str, Any] | None:
        self._replied = trio.Event()
        self._reply = None
        if not self._ended:
            with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                await self._stream.send_all(frame(pack(message)))
                await self._replied.wait()
        return self._reply

    async def greet(self) -> bool:
        client = self._client
        reply = await self._exchange(
            {
                "type": "hello",
                "id": 0,
                "protocol": PROTOCOL,
                "name": client.name,
                "text": client.wording.sentences,
                "language": client.language,
                "player_key": client.key,
                "password": f"{self._key} {client.address.name}",
            }
        )
        self._greeted = reply is not None and reply["type"] == "ok"
        return self._greeted

    async def ask(self, message: dict[str, Any]) -> None:
        """Send a request on. Its reply goes straight to the client."""
        token = message.get("host_token")
        if isinstance(token, str) and fits(token, *self._admin_hashes):
            message = message | {"host_token": self._key}  # the holder does not know our admin's token
        self._joining = message["type"] in ("join", "watch")
        reply = await self._exchange(message)
        self._joining = False
        if reply is None:
            raise Refused("unavailable", UNAVAILABLE)
        if message["type"] == "leave":
            self.hang_up(on_purpose=False)

    def hang_up(self, *, on_purpose: bool) -> None:
        if self._client.relay is self:
            self._client.relay = None
        self._say_leave = on_purpose
        self.scope.cancel()


class Relays:
    """All the relays of this server."""

    def __init__(
        self,
        store: Store,
        registry: Registry,
        committer: Committer,
        tasks: Tasks,
        admin_hashes: Sequence[bytes],
    ) -> None:
        self._store = store
        self._registry = registry
        self._committer = committer
        self._tasks = tasks
        self._admin_hashes = admin_hashes
        self._open: set[Relay] = set()

    async def forward(self, client: Client, there: Elsewhere, message: dict[str, Any]) -> bool:
        """Have the table's holder answer a request. False if it was not reached, and was asked nothing."""
        seated = client.relay
        if seated is not None and (seated.code, seated.holder) == (there.code, there.holder):
            await seated.ask(message)
            return True
        host, _, port = there.holder.partition("@")[2].rpartition(":")
        relay = None
        greeted = False
        try:
            with trio.move_on_after(_CONNECT_SECONDS), suppress(OSError):
                stream = await trio.open_tcp_stream(host, int(port))
                relay = Relay(client, there, stream, self._committer, self._admin_hashes)
                self._tasks.spawn(self._carry, relay)
                greeted = await relay.greet()
            if relay is not None and greeted:
                await relay.ask(message)
        finally:
            if relay is not None and client.relay is not relay:
                relay.hang_up(on_purpose=False)
        return greeted

    async def _carry(self, relay: Relay) -> None:
        self._open.add(relay)
        try:
            await relay.carry()
        finally:
            self._open.discard(relay)

    async def watch_holders(self) -> None:
        """A frozen server closes no connection: its relays are ended when its leases run out."""
        while True:
            await trio.sleep(1)
            with suppress(StoreError):
                relays = list(self._open)
                codes = list({relay.code for relay in relays})
                holders = dict(zip(codes, await self._store.holders(codes), strict=True))
                for relay in relays:
                    self._check(relay, holders[relay.code])

    def _check(self, relay: Relay, holder: str | None) -> None:
        # After an outage of the store, a table is nobody's until its holder takes it back.
        in_doubt = holder is None and relay.code not in self._registry.live
        relay.doubts = relay.doubts + 1 if in_doubt else 0
        given_up_on = relay.doubts >= _MOST_DOUBTS
        if holder != relay.holder and (given_up_on or not in_doubt):
            relay.scope.cancel()
