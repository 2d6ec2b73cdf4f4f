"""From a client's message to its handler. Every request gets exactly one reply."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import trio

from brelan._errors import Refused
from brelan._protocol import frames, requests
from brelan._server.clients.client import Client, Handlers, Link, TableHandlers
from brelan._server.clients.relay import Relays
from brelan._server.limits import TOO_FAST, Address, Limiter
from brelan._server.meter import Meter
from brelan._server.metrics import Metrics
from brelan._server.tables.committer import UNAVAILABLE, Committer
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.registry import Elsewhere
from brelan._server.tasks import ThrottledLog
from brelan._store.store import StoreError
from brelan._text import Text, quote

logger = logging.getLogger("brelan")

Later = Callable[[], Awaitable[None]]
_FIND_SECONDS = 10
_FIND_AGAIN_SECONDS = 0.25
_NOT_AT_A_TABLE = Text("Join a table first.", "Asseyez-vous d’abord à une table.")


class Dispatcher:
    def __init__(
        self,
        *,
        handlers: Handlers,
        table_handlers: TableHandlers,
        relays: Relays,
        committer: Committer,
        limiter: Limiter,
        meter: Meter,
        metrics: Metrics,
        log: ThrottledLog,
    ) -> None:
        self._handlers = handlers
        self._table_handlers = table_handlers
        self._relays = relays
        self._committer = committer
        self._limiter = limiter
        self._meter = meter
        self._metrics = metrics
        self._log = log
        self._now = trio.lowlevel.current_clock().current_time

    def connect(self, link: Link, address: Address, refusal: Refused | None, *, peer: bool = False) -> Client:
        return Client(
            link,
            address,
            self._limiter.client_allowance(),
            refusal=refusal,
            peer=peer,
            lobby_seconds=self._limiter.limits.lobby_seconds,
            log=self._log,
        )

    async def receive(self, client: Client, body: bytes | str) -> None:
        """Handle one message. Raises `Refused` when the connection must close."""
        if later := self.take(client, body):
            await later()

    def take(self, client: Client, body: bytes | str) -> Later | None:
        """Do what needs no waiting: for a move, all. The rest is to be awaited before the next message."""
        now = self._now()
        if client.address.must_wait(now):
            return partial(self._take_after_waiting, client, body)
        return self._take_and_bill(client, body, now)

    async def _take_after_waiting(self, client: Client, body: bytes | str) -> None:
        await client.address.wait_for_turn()
        if later := self._take_and_bill(client, body, self._now()):
            await later()

    def _take_and_bill(self, client: Client, body: bytes | str, now: float) -> Later | None:
        self._meter.start()
        try:
            return self._read_and_handle(client, body, now)
        finally:
            self._meter.bill(client)

    def _read_and_handle(self, client: Client, body: bytes | str, now: float) -> Later | None:
        message = frames.decode(body)
        request_id = message["id"]
        self._metrics.requests += 1
        if client.refusal is not None:
            self._refuse(client, request_id, client.refusal)
            raise client.refusal
        cost = 1 + len(body) // 1024
        # The server that relays a client has charged this already.
        if not client.peer and not client.afford(cost, now):
            self._refuse(client, request_id, Refused("rate_limited", TOO_FAST))
            return partial(client.address.slow_down, cost)
        table = client.table
        try:
            request = frames.read_request(message, body)
            handler = self._table_handlers.get(type(request))
            if table is None or handler is None:
                return partial(self._handle_with_waits, client, request, message)
            table.send_ok(client, request_id, handler(client, table, request))
        except Exception as error:
            self._refuse(client, request_id, _as_refusal(error, message), table)
            client.reset_idle_limit()
        return None

    async def _handle_with_waits(self, client: Client, request: object, message: dict[str, Any]) -> None:
        client.lift_idle_limit()
        try:
            await self._meter.run(self._route(client, request, message), client, client.address)
        except Exception as error:
            self._refuse(client, message["id"], _as_refusal(error, message))
        client.reset_idle_limit()

    async def _route(self, client: Client, request: object, message: dict[str, Any]) -> None:
        if not client.greeted and not isinstance(request, requests.Hello):
            raise Refused("bad_request", Text("Say `hello` first.", "Dites d’abord `hello`."))
        about_own_table = type(request) in self._table_handlers or isinstance(
            request, requests.Leave | requests.Hint
        )
        if client.relay is not None and about_own_table:
            await client.relay.ask(message)
        elif type(request) in self._handlers:
            await self._answer_or_forward(client, request, message)
        elif client.dismissed:
            raise Refused("unavailable", UNAVAILABLE)  # it does not know yet that its table has moved
        else:
            raise Refused("bad_request", _NOT_AT_A_TABLE)

    async def _answer_or_forward(self, client: Client, request: object, message: dict[str, Any]) -> None:
        give_up = trio.current_time() + _FIND_SECONDS
        while True:
            try:
                reply = await self._answer(client, request)
            except Elsewhere as there:
                if not client.peer and await self._relays.forward(client, there, message):
                    return
                # Its holder has died or frozen, and the lease has yet to run out.
                if client.peer or trio.current_time() > give_up:
                    raise Refused("unavailable", UNAVAILABLE) from None
                await trio.sleep(_FIND_AGAIN_SECONDS)
            except StoreError:
                raise Refused("unavailable", UNAVAILABLE) from None
            else:
                client.tell(frames.ok(message["id"], reply))
                return

    async def _answer(self, client: Client, request: object) -> object:
        """Neither a reply nor a refusal leaves before the steps that it reflects are committed."""
        client.asked_about = None
        try:
            reply = await self._handlers[type(request)](client, request)
        except Refused:
            await _committed(client)
            raise
        await _committed(client)
        return reply

    def _refuse(
        self, client: Client, request_id: int | None, refusal: Refused, table: LiveTable | None = None
    ) -> None:
        self._metrics.refusals[refusal.code] += 1
        message = frames.error(request_id, refusal, client.language)
        if table is None:
            client.tell(message)
        else:
            table.send(client, message, request_id)

    async def finish_replies(self, client: Client) -> None:
        """A client that has stopped sending may still be reading."""
        if client.table is not None:
            await self._committer.settled()
        with trio.move_on_after(1):
            await client.link.connection.flush()

    async def turn_out(
        self, client: Client, refusal: Refused, last_words: Callable[[], None] = lambda: None
    ) -> None:
        """Tell a client why its connection is being closed."""
        await self.finish_replies(client)
        client.leave(on_purpose=False)
        if refusal is not client.refusal:
            self._refuse(client, None, refusal)
        last_words()
        await client.link.connection.say_goodbye()


async def _committed(client: Client) -> None:
    table = client.asked_about
    client.asked_about = None
    if table is not None:
        await table.committed()


def _as_refusal(error: Exception, message: dict[str, Any]) -> Refused:
    if isinstance(error, Refused):
        return error
    logger.error("a %s request failed", quote(message.get("type")), exc_info=error)
    return Refused(
        "plugin_failed",
        Text(
            "The server failed. Its log has the details.",
            "Le serveur a échoué. Son journal donne les détails.",
        ),
    )
