"""One client, whatever it is connected by. Every request gets exactly one reply."""

import logging
import math
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

import trio

from brelan._errors import Refused
from brelan._game.sentences import sentence
from brelan._packing import TEXT_MARK, pack, unpack
from brelan._protocol import frames, requests
from brelan._server import hosts, lobby, seats
from brelan._server.hall import WAITING, Elsewhere, Hall, SetAside
from brelan._server.journal import UNAVAILABLE
from brelan._server.limits import BURST_SECONDS, TOO_FAST, Address
from brelan._server.relay import Relay, forward
from brelan._server.room import Room
from brelan._server.tokens import fits, read_code
from brelan._server.wire import Wire
from brelan._store.store import StoreError
from brelan._table.sitting import Sitting
from brelan._text import Text, quote

logger = logging.getLogger("brelan")

_MOVE_SECONDS, _SLOW_SECONDS, _DEAREST_MOVE = 0.0003, 0.002, 100
_FIND_SECONDS = 10
_WANTED_SECONDS = 2
_NO_TABLE = Text("There is no table {code}.", "Il n’y a pas de table {code}.")
_NOT_AT_A_TABLE = Text("Join a table first.", "Asseyez-vous d’abord à une table.")
Later = Callable[[], Awaitable[None]]
Handler = Callable[["Session", Any], Awaitable[object]]
_HANDLERS: dict[type, Handler] = {**lobby.HANDLERS, **seats.HANDLERS, **hosts.HANDLERS}


def _as_refusal(error: Exception, message: dict[str, Any]) -> Refused:
    if isinstance(error, Refused):
        return error
    logger.error("a %s request failed", quote(message.get("type")), exc_info=error)
    return Refused("plugin_failed", "The server failed. Its log has the details.")


class Link(Protocol):
    wire: Wire

    def send(self, messages: list[bytes]) -> None: ...


class Session:
    __slots__ = (
        "_allowance", "_concerned", "_dismissed", "_refusal", "address", "greeted", "hall", "host_token",
        "language", "link", "name", "peer", "relay", "room", "token", "wants_text",
    )  # fmt: skip

    def __init__(
        self, hall: Hall, link: Link, address: Address, refusal: Refused | None, *, peer: bool = False
    ) -> None:
        self.hall, self.link, self.address, self.peer = hall, link, address, peer
        self.name, self.language, self.wants_text, self.greeted = "", "en", False, False
        self.room: Room | None = None
        self.relay: Relay | None = None
        """The way to this client's table, when another server holds it."""
        self.token = self.host_token = b""
        """The hashes of the last seat token and host token that it showed."""
        self._refusal, self._dismissed = refusal, False
        self._concerned: Room | None = None
        self._allowance = hall.doorman.allowance(hall.settings.limits.requests_per_second, BURST_SECONDS)

    def afford(self, cost: float) -> bool:
        now = trio.current_time()
        return self._allowance.take(now, cost) and self.address.requests.take(now, cost)

    def charge(self, cost: float) -> None:
        """For a request that is more work than a move."""
        if not self.afford(cost):
            raise Refused("rate_limited", TOO_FAST)

    def owe(self, cost: float) -> None:
        """For work that is done before its size is known. The next requests wait until it is paid off."""
        self._allowance.spend(cost)
        self.address.requests.spend(cost)

    async def receive(self, body: bytes | str) -> None:
        """Handle one message. Raises `Refused` when the connection must close."""
        if later := self.take(body):
            await later()

    def take(self, body: bytes | str) -> Later | None:
        """Do what needs no waiting: for a move, all. The rest is to be awaited before the next message."""
        message = frames.decode(body)
        request_id, cost = message["id"], 1 + (len(body) >> 10)
        self.hall.metrics.requests += 1
        if self._refusal is not None:
            self._refuse(request_id, self._refusal)
            raise self._refusal
        # The server that relays a client has charged this already.
        if not self.peer and not self.afford(cost):
            self._refuse(request_id, Refused("rate_limited", TOO_FAST))
            return partial(self.address.cool_off, cost)
        room = self.room
        try:
            request = frames.read_request(message)
            at_table = seats.AT_TABLE.get(type(request))
            if room is None or at_table is None:
                return partial(self._see_to, request_id, request, message)
            started = time.thread_time()
            try:
                room.send(self, frames.ok(request_id, at_table(self, room, request)), request_id)
            finally:
                # A game may have a move that is slow to judge; nobody gets to repeat it at full rate.
                if (spent := time.thread_time() - started) > _SLOW_SECONDS:
                    self.owe(min(spent / _MOVE_SECONDS, _DEAREST_MOVE))
        except Exception as error:
            self._refuse(request_id, _as_refusal(error, message), room)
            if self.greeted:
                self.mind_the_lobby()
        return None

    async def _see_to(self, request_id: int, request: Any, message: dict[str, Any]) -> None:
        try:
            await self._handle(request_id, request, message)
        except Exception as error:
            self._refuse(request_id, _as_refusal(error, message))
        if self.greeted:
            self.mind_the_lobby()

    async def _handle(self, request_id: int, request: Any, message: dict[str, Any]) -> None:
        if not self.greeted and not isinstance(request, requests.Hello):
            raise Refused("bad_request", "Say `hello` first.")
        if self.greeted:
            self._end_in(math.inf)
        if self.relay is not None and (
            type(request) in seats.AT_TABLE or isinstance(request, requests.Leave)
        ):
            await self.relay.ask(message)
            return
        if type(request) in seats.AT_TABLE and not isinstance(request, requests.Ping):
            raise Refused("bad_request", _NOT_AT_A_TABLE)
        give_up = trio.current_time() + _FIND_SECONDS
        while True:
            try:
                reply = await self._answer(request)
            except Elsewhere as there:
                if not self.peer and await forward(self, there, message):
                    return
                # Its holder has died or frozen, and the lease has yet to run out.
                if self.peer or trio.current_time() > give_up:
                    raise Refused("unavailable", UNAVAILABLE) from None
                await trio.sleep(0.25)
            except StoreError as error:
                self.hall.complain("read", f"the store does not answer: {error}")
                raise Refused("unavailable", UNAVAILABLE) from None
            else:
                self.link.send([self.translate(frames.ok(request_id, reply), None)])
                return

    async def _answer(self, request: Any) -> object:
        """Neither a reply nor a refusal leaves before the steps that it reflects are committed."""
        self._concerned = None
        try:
            reply = await _HANDLERS[type(request)](self, request)
        except Refused:
            await self._committed()
            raise
        await self._committed()
        return reply

    async def _committed(self) -> None:
        room, self._concerned = self._concerned, None
        if room is not None:
            await room.committed()

    def concerns(self, room: Room) -> Room:
        self._concerned = room
        return room

    def no_table(self, typed: str) -> Refused:
        return self.address.guessed_wrong(Refused("not_found", _NO_TABLE.format(code=quote(typed))))

    async def find(self, typed: str, token: str | None) -> Room:
        """The room of the table that a request names. A token only decides how much an error may say."""
        code, hall = read_code(typed), self.hall
        try:
            room = await hall.find(code) if code else None
        except Elsewhere as there:
            # The holder has not seen this address's wrong guesses.
            listing = None if self.address.has_guesses() else await hall.store.listing(there.code)
            if (
                listing
                and listing.private
                and not fits(token, listing.host, *listing.tokens, *hall.admin_tokens)
            ):
                self.address.may_guess()
            raise
        except SetAside as aside:
            if code and aside.lacking and hall.settings.store and not self.peer:
                await self._wait_for_a_holder(code)
            told = fits(token, aside.host, *hall.admin_tokens) or self.host_token == aside.host != b""
            raise Refused(
                "unavailable", f"Table {code} cannot be opened. {aside.why}" if told else WAITING
            ) from None
        if room is None:
            raise self.no_table(typed)
        return self.concerns(room)

    async def _wait_for_a_holder(self, code: str) -> None:
        with trio.move_on_after(_WANTED_SECONDS):
            while not (holder := (await self.hall.store.holders([code]))[0]):  # noqa: ASYNC110
                await trio.sleep(0.2)
            raise Elsewhere(code, holder)

    def _refuse(self, request_id: int | None, refusal: Refused, room: Room | None = None) -> None:
        counts = self.hall.metrics.refusals
        counts[refusal.code] = counts.get(refusal.code, 0) + 1
        message = frames.error(request_id, refusal, self.language)
        if room is None:
            self.link.send([message])
        else:
            room.send(self, message, request_id)

    def translate(self, message: bytes, sitting: Sitting | None) -> bytes:
        """Put a message in this client's language. Most need nothing, and go out as they were packed."""
        if message.find(TEXT_MARK) < 0 and not (self.wants_text and sitting):
            return message
        try:
            read = unpack(message, self.language)
        except (TypeError, ValueError):
            self.cannot_be_told()
            return message
        if self.wants_text and sitting:
            names = [player.name for player in sitting.state.players]
            for event in read.get("events", ()):
                event["text"] = sentence(sitting.game_class, event, self.language, names)
        return pack(read)

    def cannot_be_told(self) -> None:
        self.hall.complain("view", "a game sent keys that are not text: `brelan check` will find them")
        self.dismiss()

    def _end_in(self, seconds: float) -> None:
        if not self._dismissed:
            self.link.wire.scope.deadline = trio.current_time() + seconds

    def mind_the_lobby(self) -> None:
        """A connection that is at no table, and silent, is closed in the end."""
        at_table = self.room is not None or self.relay is not None
        self._end_in(math.inf if at_table else self.hall.settings.limits.lobby_seconds)

    def dismiss(self) -> None:
        """Close after the last replies. The client comes back with its token, to wherever its table is."""
        self._end_in(0.1)
        self._dismissed = True

    def leave(self, *, on_purpose: bool) -> None:
        if self.room is not None:
            self.room.exit(self, on_purpose=on_purpose)
        if self.relay is not None:
            self.relay.hang_up(on_purpose=on_purpose)

    async def answered(self) -> None:
        """A client that has stopped sending may still be reading."""
        if self.room is not None:
            await self.hall.journal.settled()
        with trio.move_on_after(1):
            await self.link.wire.flush()

    async def turn_out(self, refusal: Refused, last_words: Callable[[], None] = lambda: None) -> None:
        await self.answered()
        self.leave(on_purpose=False)
        if refusal is not self._refusal:
            self._refuse(None, refusal)
        last_words()
        await self.link.wire.say_goodbye()

    def end(self) -> None:
        self.leave(on_purpose=False)
