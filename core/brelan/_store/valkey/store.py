"""Tables in Valkey or Redis, and the leases by which servers share them.

    brelan:format            the format's number
    brelan:listings          hash: code -> listing
    brelan:running, :public, :finished    sorted sets of codes, by the time they were last touched
    brelan:members           hash: code -> the ids of its players' keys, with spaces between
    brelan:player:ID         sorted set of the codes of one player's tables
    brelan:snapshot:CODE     hash: number, data
    brelan:journal:CODE      stream: record N has the id N-0
    brelan:results           list: the result that has the number N is at N-1
    brelan:results:ID        sorted set of the numbers of one player's results
    brelan:without-result    sorted set of the codes of the tables that finished in format 1
    brelan:progress          hash: a server plugin's name -> its progress and memory
    brelan:leases            sorted set of codes, by the time their lease runs out
    brelan:holders           hash: code -> "FENCE SERVER"
    brelan:probe             written each second, to learn whether a commit would be kept

Each claim draws a fence, and a write is kept only under the current one, and only at the journal's very end.
A fence is random: a counter in the store would go back when a replica is promoted, and repeat itself.
A table is first held by the server that created it, which renews the lease each second.
Leases are timed by Valkey's own clock, so the servers' clocks need not agree.
"""

import logging
import random
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import msgpack
import trio
from attrs import define

from brelan._store.outage import Outage
from brelan._store.results import Rows, StoredResult, plugin_lease
from brelan._store.store import FORMAT, Damaged, Listing, Snapshot, StoreError, Write, in_order, readable
from brelan._store.valkey import scripts
from brelan._store.valkey.primary import Primary
from brelan._store.valkey.url import StoreUrl, read_url

logger = logging.getLogger("brelan")

LEASE_SECONDS = 5.0
_AT_ONCE = 1000
_SAFE_SETTINGS = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}


@define
class _Lease:
    fence: bytes
    steps: int
    """How many the store has confirmed. If it ever has fewer, it has gone back in time."""


class ValkeyStore:
    def __init__(self, primary: Primary, name: str, lost: Callable[[str], None]) -> None:
        self._primary = primary
        self._name = name
        self._lost = lost
        self._leases: dict[str, _Lease] = {}
        self._outage = Outage()

    async def _run(self, script: scripts.Script, *arguments: object) -> Any:
        try:
            return await self._primary.run(script, _packed(*arguments))
        except StoreError as error:
            self._outage.failed(str(error))
            raise

    async def healthy(self) -> bool:
        if not self._outage.failing:
            with suppress(StoreError):
                await self.listing("")
        return not self._outage.failing

    async def claim(self, code: str) -> str | None:
        fence = f"{secrets.randbits(63)} {self._name}".encode()
        self._leases.pop(code, None)
        holder, steps = await self._run(scripts.CLAIM, code, self._name, fence, LEASE_SECONDS)
        if holder != fence:
            return _server(holder)
        self._leases[code] = _Lease(fence, steps)
        return None

    async def holders(self, codes: Sequence[str]) -> list[str | None]:
        names: list[str] = []
        for start in range(0, len(codes), _AT_ONCE):
            names += map(_server, await self._run(scripts.HOLDERS, codes[start : start + _AT_ONCE]))
        return [name if name and name != self._name else None for name in names]

    async def release(self, codes: Collection[str], *, wanted: bool) -> None:
        held = [(code, self._leases.pop(code).fence) for code in codes if code in self._leases]
        for start in range(0, len(held), _AT_ONCE):
            await self._run(scripts.RELEASE, held[start : start + _AT_ONCE], wanted)

    async def keep_watch(self) -> None:
        """Renew the leases and try the store, so that trouble is found even while nobody plays."""
        while True:
            await trio.sleep(LEASE_SECONDS / 5)
            held = list(self._leases.items())
            with suppress(StoreError):
                for start in range(0, len(held), _AT_ONCE):
                    await self._renew(dict(held[start : start + _AT_ONCE]))
                await self._run(scripts.PROBE)
                self._outage.worked()

    async def _renew(self, leases: dict[str, _Lease]) -> None:
        rows = [(code, lease.fence, lease.steps) for code, lease in leases.items()]
        for code in map(bytes.decode, await self._run(scripts.RENEW, rows, LEASE_SECONDS)):
            if self._leases.get(code) is leases[code]:
                del self._leases[code]
                self._lost(code)

    async def orphans(self) -> list[str]:
        # After an outage every lease has run out. Each server first gets the time to take back its own.
        if trio.current_time() < self._outage.failed_at + LEASE_SECONDS / 2:
            return []
        codes = [code.decode() for code in await self._run(scripts.ORPHANS, _AT_ONCE)]
        return random.sample(codes, len(codes))

    async def commit(self, writes: Sequence[Write]) -> Collection[str]:
        leases = [self._leases.get(write.code) or _Lease(b"", 0) for write in writes]
        rows = [
            (
                write.code,
                lease.fence,
                write.first,
                write.records,
                write.snapshot or False,
                (it.packed(), it.touched, it.phase == "finished", it.private, it.members)
                if (it := write.listing)
                else False,
                write.result or False,
            )
            for write, lease in zip(writes, leases, strict=True)
        ]
        lost = [code.decode() for code in await self._run(scripts.COMMIT, rows)]
        for write, lease in zip(writes, leases, strict=True):
            if write.code not in lost:
                lease.steps = write.first + len(write.records) - 1
        return lost

    async def listing(self, code: str) -> Listing | None:
        packed = await self._run(scripts.LISTING, code)
        return Listing.read(packed) if packed else None

    async def running(self, *, with_private: bool, limit: int) -> list[Listing]:
        return readable(await self._run(scripts.LISTINGS, "running" if with_private else "public", limit))

    async def of_player(self, id: str, limit: int) -> list[Listing]:
        return readable(await self._run(scripts.LISTINGS, f"player:{id}", limit))

    async def count_running(self) -> int:
        return int(await self._run(scripts.COUNT))

    async def untouched(self, *, finished: bool, since: float) -> list[str]:
        codes = await self._run(scripts.UNTOUCHED, "finished" if finished else "running", since)
        return [code.decode() for code in codes]

    async def snapshot(self, code: str) -> Snapshot:
        number, data = await self._run(scripts.SNAPSHOT, code)
        if not data or not (number or b"").isdigit():
            raise Damaged("it has no snapshot")
        return Snapshot(int(number), data)

    async def records(self, code: str, after: int, limit: int | None = None) -> list[bytes]:
        entries = await self._run(scripts.RECORDS, code, f"{after + 1}-0", limit or 1 << 30)
        if entries is None:
            raise Damaged("its journal is not a stream")
        return in_order([(int(key.partition(b"-")[0]), fields[1]) for key, fields in entries], after)

    async def delete(self, code: str) -> None:
        if lease := self._leases.pop(code, None):
            await self._run(scripts.DELETE, code, lease.fence)

    # Results

    async def _results(self, first: int, last: int) -> Rows:
        return list(enumerate(await self._run(scripts.RESULTS, first, last), first)) if first <= last else []

    async def results_after(self, number: int, limit: int) -> Rows:
        return await self._results(number + 1, number + limit)

    async def results_before(self, number: int, limit: int, member: str | None = None) -> Rows:
        if member is not None:
            rows = await self._run(scripts.RESULTS_OF_MEMBER, member, f"({number}", limit)
            return [(place, packed) for place, packed in rows]
        last = min(number - 1, await self._run(scripts.COUNT_RESULTS))
        return (await self._results(max(1, last - limit + 1), last))[::-1]

    async def tables_without_result(self) -> list[str]:
        return [code.decode() for code in await self._run(scripts.WITHOUT_RESULT)]

    async def add_old_result(self, code: str, result: StoredResult | None) -> None:
        await self._run(scripts.ADD_OLD_RESULT, code, result or False)

    async def progress(self, plugin: str) -> bytes | None:
        return await self._run(scripts.PROGRESS, plugin) or None

    async def keep_progress(self, plugin: str, progress: bytes) -> bool:
        code = plugin_lease(plugin)
        fence = self._leases[code].fence if code in self._leases else b""
        return bool(await self._run(scripts.KEEP_PROGRESS, code, fence, plugin, progress))


def _packed(*arguments: object) -> bytes:
    packed: bytes = msgpack.packb(arguments, use_bin_type=False)
    return packed


def _server(holder: bytes) -> str:
    return holder.decode().partition(" ")[2]


async def _check(primary: Primary, url: StoreUrl) -> None:
    found = int(await primary.run(scripts.FORMAT, _packed(FORMAT)))
    if found > FORMAT:
        raise StoreError(f"it is in format {found}, and this Brelan reads up to {FORMAT}. Upgrade Brelan")
    for name, value in _SAFE_SETTINGS.items():
        setting = await primary.ask(b"CONFIG", "GET", name)
        if setting is not None and setting.get(name.encode()) != value.encode():
            logger.warning("the store can lose moves until it has `%s %s`", name, value)
    role = await primary.ask(b"ROLE")
    has_replicas = role is not None and role[0] == b"master" and role[2]
    if (has_replicas or url.service) and not url.wait_replicas:
        logger.warning("a failover can lose the last moves until the store's URL has `wait_replicas`")


@asynccontextmanager
async def open_valkey(url: str, name: str, lost: Callable[[str], None]) -> AsyncIterator[ValkeyStore]:
    """`name` is how the others reach this server.

    `lost` is told of each table whose lease is no longer this server's, or whose last steps the store lacks.
    """
    # It would print a traceback at each attempt to connect. `Outage` says what matters.
    logging.getLogger("coredis").setLevel(logging.CRITICAL)
    store_url = read_url(url)
    primary = Primary(store_url)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(primary.stay_connected)
        try:
            await _check(primary, store_url)
        except StoreError as error:
            raise StoreError(f"Cannot use the store at {', '.join(store_url.places)}: {error}.") from None
        store = ValkeyStore(primary, name, lost)
        nursery.start_soon(store.keep_watch)
        yield store
        nursery.cancel_scope.cancel()
