"""The store that several servers share: Valkey or Redis.

    brelan:format            the format's number
    brelan:listings          hash: code -> listing
    brelan:running, :public, :finished    sorted sets of codes, by the time they were last touched
    brelan:snapshot:CODE     hash: number, data
    brelan:journal:CODE      stream: record N has the id N-0
    brelan:leases            sorted set of codes, by the time their lease runs out
    brelan:holders           hash: code -> "FENCE SERVER"
    brelan:fence             the last fencing number

Each claim draws a new fencing number, and a write is kept only under the current one. Leases are timed by
Valkey's own clock, so the servers' clocks need not agree.
"""

import logging
import random
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import anyio
import coredis
import msgpack
import trio
from coredis.exceptions import NoScriptError, RedisError
from coredis.retry import NoRetryPolicy

from brelan._store import valkey_scripts as scripts
from brelan._store.store import FORMAT, Damaged, Listing, Snapshot, StoreError, Write, in_order, readable

logger = logging.getLogger("brelan")

Client = coredis.Redis[bytes]
LEASE_SECONDS = 5.0
_ANSWER_SECONDS = 3
_AT_ONCE = 1000
_FAILURES = (RedisError, OSError, anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.EndOfStream)


class ValkeyStore:
    def __init__(self, usual: Client, urgent: Client, name: str, lost: Callable[[str], None]) -> None:
        self._client, self._urgent, self._name, self._lost = usual, urgent, name, lost
        self._fences: dict[str, bytes] = {}
        self._failed_at = -LEASE_SECONDS + trio.current_time()

    async def _run(self, script: scripts.Script, *arguments: object) -> Any:
        packed = [msgpack.packb(arguments, use_bin_type=False)]
        # Renewals and commits have connections of their own, and never queue behind a rush of reads.
        client = self._urgent if script in (scripts.RENEW, scripts.COMMIT) else self._client
        why = "it does not answer"
        with trio.move_on_after(_ANSWER_SECONDS):
            try:
                try:
                    return await client.evalsha(script.digest, [], packed)
                except NoScriptError:
                    return await client.eval(script.source, [], packed)
            except* _FAILURES as errors:
                why = str(errors.exceptions[0]) or type(errors.exceptions[0]).__name__
        self._failed_at = trio.current_time()
        raise StoreError(why)

    async def claim(self, code: str) -> str | None:
        ours, holder = await self._run(scripts.CLAIM, code, self._name, LEASE_SECONDS)
        if ours:
            self._fences[code] = holder
            return None
        self._fences.pop(code, None)
        return _server(holder)

    async def holders(self, codes: Sequence[str]) -> list[str | None]:
        names: list[str] = []
        for start in range(0, len(codes), _AT_ONCE):
            names += map(_server, await self._run(scripts.HOLDERS, codes[start : start + _AT_ONCE]))
        return [name if name and name != self._name else None for name in names]

    async def release(self, codes: Collection[str], *, wanted: bool) -> None:
        held = [(code, self._fences.pop(code)) for code in codes if code in self._fences]
        for start in range(0, len(held), _AT_ONCE):
            await self._run(scripts.RELEASE, held[start : start + _AT_ONCE], wanted)

    async def renew_leases(self) -> None:
        while True:
            await trio.sleep(LEASE_SECONDS / 5)
            held = list(self._fences.items())
            with suppress(StoreError):
                for start in range(0, len(held), _AT_ONCE):
                    some = dict(held[start : start + _AT_ONCE])
                    for code in map(
                        bytes.decode, await self._run(scripts.RENEW, [*some.items()], LEASE_SECONDS)
                    ):
                        if self._fences.get(code) == some[code]:
                            del self._fences[code]
                            self._lost(code)

    async def orphans(self) -> list[str]:
        # After an outage every lease has run out. Each server first gets the time to take back its own.
        if trio.current_time() < self._failed_at + LEASE_SECONDS / 2:
            return []
        codes = [code.decode() for code in await self._run(scripts.ORPHANS, _AT_ONCE)]
        return random.sample(codes, len(codes))

    async def commit(self, writes: Sequence[Write]) -> Collection[str]:
        rows = [
            (
                write.code,
                self._fences.get(write.code, b""),
                write.first,
                write.records,
                write.snapshot or False,
                (it.packed(), it.touched, it.phase == "finished", it.private)
                if (it := write.listing)
                else False,
            )
            for write in writes
        ]
        return [code.decode() for code in await self._run(scripts.COMMIT, rows)]

    async def listing(self, code: str) -> Listing | None:
        packed = await self._run(scripts.LISTING, code)
        return Listing.read(packed) if packed else None

    async def running(self, *, private: bool, limit: int) -> list[Listing]:
        return readable(await self._run(scripts.RUNNING, "running" if private else "public", limit))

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
        await self._run(scripts.DELETE, code, self._fences.pop(code, b""))

    async def check(self) -> None:
        found = await self._run(scripts.FORMAT, FORMAT)
        if int(found) > FORMAT:
            raise StoreError(
                f"it is in format {int(found)}, and this Brelan reads up to {FORMAT}. Upgrade Brelan"
            )
        safe = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        # A hosted service may not show its settings.
        with trio.move_on_after(_ANSWER_SECONDS), suppress(*_FAILURES):
            settings = await self._client.config_get(list(safe))
            for name, value in safe.items():
                if settings.get(name.encode()) != value.encode():
                    logger.warning("the store can lose moves until it has `%s %s`", name, value)


def _server(holder: bytes) -> str:
    return holder.decode().partition(" ")[2]


def _client(url: str) -> Client:
    return coredis.Redis.from_url(
        url.replace("valkey", "redis", 1) if url.startswith("valkey") else url,
        retry_policy=NoRetryPolicy(),
        connect_timeout=_ANSWER_SECONDS,
        max_connections=16,
    )


@asynccontextmanager
async def open_valkey(url: str, name: str, lost: Callable[[str], None]) -> AsyncIterator[ValkeyStore]:
    """`name` is how the others reach this server, and `lost` is told of each lease that it no longer has."""
    async with AsyncExitStack() as stack:
        place = "that URL"
        try:
            parts = urlsplit(url)
            place = parts.netloc.rpartition("@")[2] or parts.path  # never the password
            usual, urgent = [await stack.enter_async_context(_client(url)) for _ in range(2)]
            store = ValkeyStore(usual, urgent, name, lost)
            await store.check()
        except* (*_FAILURES, StoreError, ValueError) as errors:
            raise StoreError(
                f"Cannot use the store at {place}: {str(errors.exceptions[0]).rstrip('.')}."
            ) from None
        nursery = await stack.enter_async_context(trio.open_nursery())
        nursery.start_soon(store.renew_leases)
        yield store
        nursery.cancel_scope.cancel()
