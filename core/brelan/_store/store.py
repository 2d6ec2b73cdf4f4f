"""What every store does. A table is a listing, a snapshot and a journal whose records count from 1."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from attrs import define, field, frozen

from brelan._packing import pack, unpack
from brelan._store.results import ResultStore, StoredResult
from brelan._typed import from_saved, to_data

FORMAT = 2


class StoreError(Exception):
    """The store did not answer, or refused. A write may or may not have been kept."""


class Damaged(Exception):
    """What is stored of one table cannot be read."""


@frozen
class Listing:
    """What can be known of a table without its game's code."""

    code: str
    game: str
    phase: str
    private: bool
    open: bool
    capacity: int
    names: list[str]
    """By seat, with those that were given up."""
    players: list[str]
    host: bytes
    tokens: list[bytes]
    trouble: str | None = None
    touched: float = field(default=0, eq=False)
    creator: str = ""
    """Until it finishes: the address that opened it, and that pays for its clocks, bots and jobs."""
    ids: list[str] = field(factory=list)
    """By seat, the id of each player's key, or ""."""
    other_ids: list[str] = field(factory=list)
    """The host's, and those of the owners of seats that were lent."""
    other_tokens: list[bytes] = field(factory=list)
    """Those owners', and the links that are yet to be opened."""
    past_names: list[tuple[float, int, str]] = field(factory=list)
    """As in `TableState`."""
    rematch: str | None = None
    started_at: float | None = None

    @property
    def members(self) -> list[str]:
        """The ids under which this is one of "my tables"."""
        return sorted({*self.ids, *self.other_ids} - {""})

    def packed(self) -> bytes:
        return pack(to_data(self))

    @classmethod
    def read(cls, packed: bytes) -> "Listing":
        try:
            return from_saved(unpack(packed), cls)
        except Exception as error:
            raise Damaged("its listing is unreadable") from error


class Snapshot(NamedTuple):
    number: int
    data: bytes


@define
class Write:
    code: str
    first: int
    records: list[bytes]
    snapshot: Snapshot | None = None
    listing: Listing | None = None
    result: StoredResult | None = None


class Store(ResultStore, Protocol):
    """One server at a time holds a table, from `claim` to `release`, and only it can write.

    Every method may raise `StoreError`, and those that read one table `Damaged`; any other exception stops
    the server. A store is opened by a context manager that refuses data of a newer `FORMAT`, and upgrades
    that of an older one.

    A store that servers share is given this server's name, which `claim` and `holders` answer to the others,
    and a function to call for each table whose lease it loses. It renews its own leases, and `commit` must
    keep nothing from a server whose lease has gone to another. SQLite is not shared, and needs none of that.
    """

    async def healthy(self) -> bool:
        """Whether a commit would be kept, as far as is known. The store itself tells the log why not."""

    async def claim(self, code: str) -> str | None:
        """Take a table's lease, or name the server that has it."""

    async def holders(self, codes: Sequence[str]) -> list[str | None]:
        """For each table, the other server that has its lease, if one does."""

    async def release(self, codes: Collection[str], *, wanted: bool) -> None:
        """Give leases up. `wanted` asks another server to take the tables at once."""

    async def orphans(self) -> list[str]:
        """Running tables that a server had in memory when it ended, and that no other holds now."""

    async def commit(self, writes: Sequence[Write]) -> Collection[str]:
        """Keep each write whole or not at all. Returns the tables whose lease was lost."""

    async def listing(self, code: str) -> Listing | None: ...

    async def running(self, *, with_private: bool, limit: int) -> list[Listing]:
        """The tables that are not finished, latest first."""

    async def of_player(self, id: str, limit: int) -> list[Listing]:
        """The tables that have this id among their `members`: those that run first, then the latest."""

    async def count_running(self) -> int: ...

    async def untouched(self, *, finished: bool, since: float) -> list[str]: ...

    async def snapshot(self, code: str) -> Snapshot: ...

    async def records(self, code: str, after: int, limit: int | None = None) -> list[bytes]: ...

    async def delete(self, code: str) -> None:
        """Forget a table that this server has claimed. Its result stays."""


def in_order(rows: Sequence[tuple[int, bytes]], after: int) -> list[bytes]:
    if rows and rows[-1][0] != after + len(rows):
        raise Damaged(f"its journal has a gap after step {after}")
    return [record for _, record in rows]


def readable(listings: Sequence[bytes]) -> list[Listing]:
    """One table's damage must not empty the lobby."""
    read = []
    for packed in listings:
        try:
            read.append(Listing.read(packed))
        except Damaged:
            continue
    return read
