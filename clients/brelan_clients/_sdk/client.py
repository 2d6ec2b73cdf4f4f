"""A client: it follows one table, and keeps its seat across lost connections and server restarts."""

import secrets
import ssl
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import trio

from brelan_clients._sdk.connection import PASSING_REFUSALS, Connection, back_off
from brelan_clients._sdk.errors import Refused, Unreachable, Unseated
from brelan_clients._sdk.link import Address, Call, Link, Message

T = TypeVar("T")

PROTOCOL = 1
MAX_UNREAD = 4096

# Asking these twice does no more than asking once.
_REPEATABLE = {"create", "join", "watch", "leave", "ping", "games", "tables", "rules", "table_rules"}
_REPEATABLE |= {"replay", "fired_rules", "host_actions", "pause", "resume", "close", "set_options", "mute"}
_REPEATABLE |= {"hint", "replay_hint", "results", "rematch"}
_REPEATABLE |= {"my_tables", "find_seat", "rename", "lock", "kept_out"}


def _fields(reply: Message) -> Message:
    if reply["type"] == "error":
        raise Refused(str(reply.get("code")), str(reply.get("message")))
    return {key: value for key, value in reply.items() if key not in ("type", "id")}


class Client:
    """A connection to a server, at one table at most. `connect` makes it.

    It keeps the table's `view` and `events`, and returns to its seat after a lost connection. Several tasks
    may use it at once. Any request may raise `Refused`, and any request or wait `Unreachable`. No wait has a
    time limit of its own: use `trio.fail_after`.
    """

    def __init__(
        self, address: Address, hello: Message, ssl_context: ssl.SSLContext | None, patience: float
    ) -> None:
        self.welcome: Message = {}
        """The reply to `hello`."""
        self.table: str | None = None
        """The table's code, or None at no table."""
        self.token: str | None = None
        """What takes this seat back, with `join`. None for a spectator, at no table, or if the key did."""
        self.view: dict[str, Any] = {}
        """The merged view. Each update makes a new dict, so one that you keep does not change."""
        self.events: deque[Message] = deque(maxlen=MAX_UNREAD)
        """The events not read yet, oldest first."""
        self.notices: deque[Message] = deque(maxlen=MAX_UNREAD)
        """The notices not read yet, oldest first."""
        self.reads = False
        """Set it before `join` if a person reads this client's screen. A game may then wait for them."""
        self._hello = hello
        self._connection = Connection(
            address,
            ssl_context,
            patience,
            greet=self._greet,
            on_message=self._receive,
            at_table=lambda: self.table is not None,
        )
        self._seq = 0
        self._n = 0
        self._arriving = False
        self._acting = trio.StrictFIFOLock()
        self._last_act: tuple[Link, Call] | None = None
        self._unseated: str | None = None

    @property
    def seat(self) -> int | None:
        """None for a spectator, and at no table."""
        return None if self.table is None else self.view.get("seat")

    @property
    def connected(self) -> bool:
        """Whether the connection is up just now."""
        return self._connection.is_up

    # Asking

    async def request(self, type: str, /, **fields: Any) -> Message:
        """Send any request, less the fields that are None. Return what `ok` carries, or raise `Refused`.

        When the outcome is unknown, a request that is safe to repeat is repeated; any other raises
        `Refused` with the code `unavailable`. A cancelled request may still take effect.
        """
        request = {"type": type} | {key: value for key, value in fields.items() if value is not None}
        if type == "act" and "n" not in request:
            return await self._act(request)
        if type in ("create", "join"):
            request.setdefault("key", secrets.token_urlsafe(24))
        if type == "join" and self.reads:
            request.setdefault("reads", True)
        return await self._insist(request, repeat=type in _REPEATABLE or type == "act")

    async def create(self, game: str, **fields: Any) -> Message:
        """Open a table, without sitting at it. `fields` may be `seats`, `preset`, `rules`, `options`,
        `private`.

        Returns `table` and `host_token`, which a host's request takes as `**host`.
        """
        return await self.request("create", game=game, **fields)

    async def join(self, table: str, token: str | None = None, *, seat: int | None = None) -> int:
        """Take one's own seat, by its token or one's key, or else a new one. `view` is then the table's.

        Before the start, `seat` chooses a free one, or moves there. Returns the seat's number, which may
        change until the start: `self.seat` follows it.
        """
        return int((await self.request("join", table=table, token=token, seat=seat))["seat"])

    async def watch(self, table: str) -> None:
        """Follow a table as a spectator. On return, `view` is the table's."""
        await self.request("watch", table=table)

    async def leave(self) -> None:
        """Leave the table: `table`, `seat` and `token` become None, and `view` stays as it last was.

        Before the start this frees the seat. After it, a token that you kept still takes the seat back.
        """
        await self.request("leave")

    async def hint(self) -> Message:
        """What the best bot would do with what this seat knows: its `action`, and a sentence in `text`.

        The table is told that you asked. Raises `Refused` unless it has the option `bot_hints`.
        """
        return await self.request("hint")

    async def chat(self, text: str) -> None:
        """Say something at the table. A spectator's words reach only spectators."""
        await self.request("chat", text=text)

    async def act(self, action: Mapping[str, Any]) -> None:
        """Make a move, exactly once. On return, `view` and `events` show what it did.

        An action is one of `view["actions"]` with its choices made, as `fill` does. One that is not allowed
        raises `Refused` with the code `illegal_action`.
        """
        await self.request("act", action=dict(action))

    async def _act(self, request: Message) -> Message:
        async with self._acting:
            # An action that was cancelled or given up on may have used the next number.
            if self._last_act is not None:
                link, call = self._last_act
                await call.done.wait()
                if call.reply is not None and call.reply.get("code") in ("unavailable", "out_of_order"):
                    link.hang_up()  # joining again tells the true number
                self._last_act = None
            await self._connection.link()
            return await self._insist(request | {"n": self._n + 1}, repeat=True, numbered=True)

    async def _insist(self, request: Message, *, repeat: bool, numbered: bool = False) -> Message:
        deadline, failures = None, 0
        while True:
            link = await self._connection.link()
            if request["type"] in ("join", "watch"):
                self._arriving = True
            call = await link.send(request)
            if numbered:
                self._last_act = link, call
            await call.done.wait()
            if call.reply is not None and call.reply.get("code") != "unavailable":
                return _fields(call.reply)
            if deadline is None:
                deadline = trio.current_time() + self._connection.patience
            if not repeat or trio.current_time() >= deadline:
                lost = f"The connection was lost, so `{request['type']}` may or may not have been done."
                return _fields(call.reply or {"type": "error", "code": "unavailable", "message": lost})
            await back_off(failures)
            failures += 1

    # Waiting

    async def changed(self) -> None:
        """Wait for the next update or notice, or for the connection to go or come back."""
        await self._connection.changed()

    async def until(self, condition: Callable[[dict[str, Any]], T]) -> T:
        """Wait until `condition(view)` is true, and return its value.

        Raises `Unseated` if the server has put this client away from its table.
        """
        await trio.lowlevel.checkpoint()
        while not (value := condition(self.view)):
            if self._unseated is not None:
                raise Unseated(self._unseated)
            await self.changed()
        return value

    async def next_event(self, kind: str | None = None, /, **fields: Any) -> Message:
        """Return the first unread event of this kind with these values, waiting for it if need be.

        It is taken out of `events`, with those before it. Raises `Unseated` as `until` does.
        """
        wanted = fields if kind is None else fields | {"kind": kind}
        return await self.until(lambda _: _take(self.events, wanted))

    async def next_notice(self, kind: str | None = None, /) -> Message:
        """Return the first unread notice of this kind, waiting for it if need be.

        It is taken out of `notices`, with those before it.
        """
        await trio.lowlevel.checkpoint()
        while not (notice := _take(self.notices, {} if kind is None else {"kind": kind})):
            await self.changed()
        return notice

    # Following the server

    def _receive(self, message: Message, request: Message | None) -> None:
        """Runs as each message is read, so the state is right even if whoever asked was cancelled."""
        if request is not None:
            self._answered(request, message)
        elif message.get("type") == "update":
            self._update(message)
        elif message.get("type") == "notice":
            self._notice(message)

    def _answered(self, request: Message, reply: Message) -> None:
        kind = request["type"]
        if kind in ("join", "watch"):
            self._arriving = False
        if reply["type"] != "ok":
            return
        if kind in ("join", "watch"):
            self.table, self._unseated = self.view.get("table", request["table"]), None
            self.token, self._n = reply.get("token"), reply.get("n", 0)
        elif kind == "act":
            self._n = max(self._n, request["n"])
        elif kind == "leave":
            self.table = self.token = None

    def _update(self, update: Message) -> None:
        events, seq = update.get("events", []), update.get("seq", self._seq)
        if update.get("full") and self._arriving:
            self.events.clear()
        elif update.get("full"):
            events = events[self._seq - seq :] if seq > self._seq else []
        merged = ({} if update.get("full") else self.view) | update.get("view", {})
        self.view = {key: value for key, value in merged.items() if value is not None}
        self.events.extend(events)
        self._seq = seq
        self._connection.wake()

    def _notice(self, notice: Message) -> None:
        if notice.get("kind") == "unseated":
            self.table = self.token = None
            self._unseated = str(notice.get("message"))
        self.notices.append(notice)
        self._connection.wake()

    # On each new link

    async def _greet(self, link: Link) -> None:
        self.welcome = await self._ask_once(link, self._hello)
        await self._return_to_table(link)

    async def _return_to_table(self, link: Link) -> None:
        if (table := self.table) is None:
            return
        self._arriving = False
        request = {"type": "watch" if self.seat is None else "join"}
        if self.token is not None:
            request["token"] = self.token
        try:
            await self._ask_once(link, request | {"table": table, "since": self._seq, "reads": self.reads})
        except Refused as refusal:
            if refusal.code in PASSING_REFUSALS:
                raise
            self._notice({"type": "notice", "kind": "unseated", "table": table, "message": refusal.message})

    async def _ask_once(self, link: Link, request: Mapping[str, Any]) -> Message:
        call = await link.send(dict(request))
        await call.done.wait()
        if call.reply is None:
            address = self._connection.address
            raise Unreachable(
                f"Cannot reach {address}: it does not answer as a Brelan server's TCP port does."
            )
        return _fields(call.reply)


def _take(unread: deque[Message], wanted: Mapping[str, Any]) -> Message:
    """The first message that has the wanted values, or an empty one. Those before it are dropped."""
    while unread:
        message = unread.popleft()
        if wanted.items() <= message.items():
            return message
    return {}


@asynccontextmanager
async def connect(
    url: str,
    *,
    name: str,
    language: str = "en",
    text: bool = False,
    password: str | None = None,
    player_key: str | None = None,
    ssl_context: ssl.SSLContext | None = None,
    patience: float = 60,
) -> AsyncIterator[Client]:
    """Connect to `tcp://HOST:PORT` or `tls://HOST:PORT`: `async with connect(url, name=...) as client`.

    `name` is yours at a table, and `language` is `"en"`, `"fr"` or one that the server has installed.
    With `text`, each event also comes as a sentence. `password` is the server's. Without `ssl_context`, the
    system's certificates are trusted.
    `player_key` is a random secret of yours for this server, which opens your seats and the tables that you
    host with no token.

    Raises `Unreachable` at once if no server answers, and `Refused` if it turns the greeting down. A
    connection that is lost later is sought for `patience` seconds. The end of the block closes the connection
    without leaving the table, so the token still takes the seat back.
    """
    hello = {"type": "hello", "protocol": PROTOCOL, "name": name, "language": language, "text": text}
    if password is not None:
        hello["password"] = password
    if player_key is not None:
        hello["player_key"] = player_key
    client = Client(Address.parse(url), hello, ssl_context, patience)
    connection = client._connection
    try:
        async with trio.open_nursery() as nursery:
            await nursery.start(connection.run)
            if connection.failure is not None:
                raise connection.failure
            yield client
            nursery.cancel_scope.cancel()
        return
    except BaseExceptionGroup as group:
        # The nursery is our own business: an error in the caller's block comes out as it was raised.
        if len(group.exceptions) > 1:
            raise
        error = group.exceptions[0]
    finally:
        connection.fail(Unreachable("This client is closed."))
    raise error
