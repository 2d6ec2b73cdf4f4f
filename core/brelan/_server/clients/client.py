"""One client, whatever it is connected by.

    new         it must say `hello`, within `hello_seconds`
    in lobby    it is `greeted`, and at no table. It is closed after `lobby_seconds` of silence
    at table    as a player or a spectator: `table` is set, or `relay` if another server holds that table
    dismissed   it is being closed, after its last replies

It goes between the lobby and tables as often as it likes.
"""

import math
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol

import trio

from brelan._errors import Refused
from brelan._net.connection import Connection
from brelan._server.limits import TOO_FAST, Address, Allowance, surcharge
from brelan._server.tables.live_table import LiveTable
from brelan._server.tasks import ThrottledLog
from brelan._server.wording import UNSENDABLE, wording_of

_LAST_REPLIES_SECONDS = 0.1


class Link(Protocol):
    """What a door gives: a connection, and its way of putting messages on it."""

    connection: Connection

    def frame(self, message: bytes, /) -> bytes: ...

    def write(self, frames: bytes, /) -> None: ...


class RelayedTable(Protocol):
    """The way to a table that another server holds."""

    code: str
    holder: str

    async def ask(self, message: dict[str, Any]) -> None: ...

    def hang_up(self, *, on_purpose: bool) -> None: ...


class Client:
    __slots__ = (
        "_allowance",
        "_lobby_seconds",
        "_log",
        "address",
        "asked_about",
        "dismissed",
        "frame",
        "greeted",
        "host_hash",
        "id",
        "key",
        "link",
        "mark",
        "name",
        "numbers_actions",
        "peer",
        "refusal",
        "relay",
        "seat_hash",
        "seat_secret",
        "table",
        "wording",
        "write",
    )  # fmt: skip

    def __init__(
        self,
        link: Link,
        address: Address,
        allowance: Allowance,
        *,
        refusal: Refused | None,
        peer: bool,
        lobby_seconds: float,
        log: ThrottledLog,
    ) -> None:
        self.link = link
        self.frame: Callable[[bytes], bytes] = link.frame
        self.write: Callable[[bytes], None] = link.write
        self.address = address
        self.refusal = refusal
        """Why there is no room for it. Its first request gets this answer, and it is closed."""
        self.peer = peer
        """Whether it is another server of the cluster, speaking for a client of its own."""
        self.greeted = False
        self.name = ""
        self.key = ""
        """The player's key or, for a client that has none, one that lasts as long as its connection."""
        self.mark = ""
        """That key's id, by which a table knows whom it has removed or muted."""
        self.id = ""
        """The same, but empty for a client that has no key of its own."""
        self.wording = wording_of("en", False, False)
        self.table: LiveTable | None = None
        self.relay: RelayedTable | None = None
        self.asked_about: LiveTable | None = None
        """The table that its current request concerns. The reply waits for that table's commit."""
        self.seat_hash = b""
        """The hash of its seat's token."""
        self.seat_secret = ""
        """What opened that seat: the token, or else the key."""
        self.host_hash = b""
        """The hash of the last host token that it showed."""
        self.numbers_actions = True
        """Whether it may be counting on `n`. Only an action without one shows that it is not."""
        self._allowance = allowance
        self._lobby_seconds = lobby_seconds
        self._log = log
        self.dismissed = False

    # Paying. The unit is the cost of one ordinary move.

    def afford(self, cost: float, now: float) -> bool:
        return self._allowance.take(now, cost) and self.address.requests.take(now, cost)

    def charge(self, cost: float) -> None:
        """For a request that is known to be more work than a move."""
        if not self.afford(cost, trio.current_time()):
            raise Refused("rate_limited", TOO_FAST)

    def pay(self, seconds: float, stored: int) -> None:
        """For work that is done before its size is known. The next requests bear the debt."""
        self.address.loop_time.spend(seconds)
        if cost := surcharge(seconds, stored):
            self._allowance.spend(cost)
            self.address.requests.spend(cost)

    # Sending

    @property
    def language(self) -> str:
        return self.wording.language

    def tell(self, packed: bytes) -> None:
        """Put a message in this client's wording, and send it at once."""
        try:
            self.write(self.frame(self.wording.ready(packed)))
        except UNSENDABLE:
            self.cannot_be_told()

    def cannot_be_told(self) -> None:
        self._log.warn("view", "a game sent keys that are not text: `brelan check` will find them")
        self.dismiss()

    # Staying and going

    def _close_in(self, seconds: float) -> None:
        if not self.dismissed:
            self.link.connection.scope.deadline = trio.current_time() + seconds

    def lift_idle_limit(self) -> None:
        """While the server works on its request, a client is not idle."""
        if self.greeted:
            self._close_in(math.inf)

    def reset_idle_limit(self) -> None:
        """A connection that is at no table, and silent, is closed in the end."""
        if self.greeted:
            at_table = self.table is not None or self.relay is not None
            self._close_in(math.inf if at_table else self._lobby_seconds)

    def dismiss(self) -> None:
        """Close after the last replies. The client comes back with its token, to wherever its table is."""
        self._close_in(_LAST_REPLIES_SECONDS)
        self.dismissed = True

    def leave(self, *, on_purpose: bool) -> None:
        if self.table is not None:
            self.table.exit(self, on_purpose=on_purpose)
        if self.relay is not None:
            self.relay.hang_up(on_purpose=on_purpose)


Handlers = Mapping[type, Callable[[Client, Any], Awaitable[object]]]
"""By the class of their request. One returns its reply's fields or None, or raises `Refused`."""
TableHandlers = Mapping[type, Callable[[Client, LiveTable, Any], object]]
"""For a client at a table. These never wait: their replies leave with the updates, in the same write."""
