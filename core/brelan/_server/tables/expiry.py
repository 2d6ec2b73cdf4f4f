"""Keeping count of the stored tables, and deleting those that nobody has touched for long."""

import logging
import time
from contextlib import suppress

import trio

from brelan._config.settings import Limits
from brelan._server.limits import Limiter
from brelan._server.tables.registry import Registry
from brelan._store.store import Damaged, Store, StoreError

logger = logging.getLogger("brelan")

_HOUR = 3600
_DAY = 24 * _HOUR
_SWEEP_SECONDS = 300
_HEALTH_SECONDS = 5


class Expiry:
    def __init__(self, limits: Limits, store: Store, registry: Registry, limiter: Limiter) -> None:
        self._most_tables = limits.tables
        self._store = store
        self._registry = registry
        self._limiter = limiter
        self._lifetimes = {
            "waiting": limits.unstarted_hours * _HOUR,
            "playing": limits.abandoned_days * _DAY,
            "finished": limits.finished_days * _DAY,
        }

    async def count_stored_tables(self) -> None:
        """Or a restart would give each address a new share."""
        for listing in await self._store.running(with_private=True, limit=self._most_tables):
            self._limiter.count_table(listing.code, listing.creator)

    async def run(self) -> None:
        while True:
            with suppress(StoreError):
                self._limiter.running_tables = await self._store.count_running()
            # A server that was off for a month first gives its players a moment to come back.
            with trio.move_on_after(min(_SWEEP_SECONDS, *self._lifetimes.values())):
                await self._until_store_fails()
            self._limiter.forget_quiet_addresses()
            with suppress(StoreError):
                await self._sweep()

    async def _until_store_fails(self) -> None:
        """It may be full, and then nobody can play until a sweep makes room."""
        while True:
            await trio.sleep(_HEALTH_SECONDS)
            if not await self._store.healthy():
                return

    async def _sweep(self) -> None:
        now = time.time()
        shortest = min(self._lifetimes["waiting"], self._lifetimes["playing"])
        codes = await self._store.untouched(finished=True, since=now - self._lifetimes["finished"])
        codes += await self._store.untouched(finished=False, since=now - shortest)
        for code in dict.fromkeys(codes + self._limiter.counted_tables()):
            await trio.lowlevel.checkpoint()
            async with self._registry.lock(code):
                with suppress(Damaged):
                    await self._look_at(code, now)

    async def _look_at(self, code: str, now: float) -> None:
        table = self._registry.live.get(code)
        if code in self._registry.aside or (table is not None and (table.viewers or table.closed)):
            return
        listing = await self._store.listing(code)
        if listing is None or listing.phase == "finished":
            self._limiter.forget_table(code)  # it may have ended on another server
        if listing is None or listing.touched > now - self._lifetimes[listing.phase]:
            return
        if await self._registry.delete(code):
            logger.info("table %s has expired", code)
