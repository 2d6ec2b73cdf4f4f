"""Which tables are in this server's memory. Only this adds or removes one.

To this server, a table is in one of four states:

    stored       only the store has it. `find` claims its lease and opens it
    live         it is in memory, under our lease, until it is idle, breaks, expires or the server stops
    elsewhere    another server has its lease
    set aside    it could not be opened here. It is left untouched, and tried again if asked for after a rest

Going from one to another takes time, so it is done under the table's `lock`.
"""

import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress

import trio

from brelan._errors import Lacking, Refused, Unrecoverable
from brelan._server.limits import Address, Limiter
from brelan._server.tables import mending
from brelan._server.tables.committer import UNAVAILABLE, Committer
from brelan._server.tables.from_store import Opened, recover
from brelan._server.tables.live_table import LiveTable, Owner
from brelan._server.tasks import Tasks
from brelan._store.store import Damaged, Listing, Store, StoreError
from brelan._table.guard import Guard
from brelan._table.model import CodeSource
from brelan._table.stepper import Stepper
from brelan._workers.scanner import PackScanner

logger = logging.getLogger("brelan")

_RETRY_ASIDE_SECONDS = 5
# Finding that a table's game hangs holds up the whole server for a second, so it is not tried again soon.
_RETRY_UNRECOVERABLE_SECONDS = 300
_ORPHAN_SECONDS = 0.5
_BETWEEN_ORPHANS_SECONDS = 0.02
_MEND_SECONDS = 0.25
_MENDED_AT_ONCE = 4


class Elsewhere(Exception):
    """Another server holds the table."""

    def __init__(self, code: str, holder: str) -> None:
        self.code = code
        self.holder = holder


class SetAside(Exception):
    """The table cannot be opened here. `why` may name its rules, and so is for its host alone."""

    def __init__(self, why: str, host: bytes, *, lacking: bool, rest_seconds: float) -> None:
        self.why = why
        self.host = host
        self.lacking = lacking
        self.retry_at = trio.current_time() + rest_seconds


class Registry:
    def __init__(
        self,
        *,
        store: Store,
        source: CodeSource,
        guard: Guard,
        scanner: PackScanner,
        committer: Committer,
        limiter: Limiter,
        tasks: Tasks,
        make_table: Callable[[Opened, Owner], LiveTable],
        on_finish: Callable[[], None],
    ) -> None:
        self._store = store
        self._source = source
        self._guard = guard
        self._scanner = scanner
        self._committer = committer
        self._limiter = limiter
        self._tasks = tasks
        self._make_table = make_table
        self._on_finish = on_finish
        self._live: dict[str, LiveTable] = {}
        self._aside: dict[str, SetAside] = {}
        self._locks: dict[str, trio.Event] = {}
        self._mending = trio.Semaphore(_MENDED_AT_ONCE)
        self._stopping = False

    @property
    def live(self) -> Mapping[str, LiveTable]:
        return self._live

    @property
    def aside(self) -> Mapping[str, SetAside]:
        return self._aside

    @asynccontextmanager
    async def lock(self, code: str) -> AsyncIterator[None]:
        """Opening, closing and deleting one table take turns."""
        while code in self._locks:
            await self._locks[code].wait()
        self._locks[code] = trio.Event()
        try:
            yield
        finally:
            self._locks.pop(code).set()

    def ring(self, code: str, alarm: float) -> None:
        try:
            if table := self._live.get(code):
                table.ring(alarm)
        except Exception:
            logger.exception("table %s failed", code)

    # Into memory

    async def add(self, stepper: Stepper, creator: Address) -> LiveTable:
        """Take in a new table. The caller has the lock on its code."""
        code = stepper.state.code
        self._limiter.check_creation(creator)
        self._limiter.table_created(code, creator)  # now, or all those who wait for the store would pass
        try:
            with trio.CancelScope(shield=True):
                # A retry may have reached another server first.
                if await self._store.claim(code) is not None:
                    raise Refused("unavailable", UNAVAILABLE)
        except (Refused, StoreError):
            self._limiter.table_ended(code)
            raise
        table = self._bring_in(Opened(stepper, creator.name))
        table.visited()
        table.take_snapshot()
        logger.info("table %s opens for %s", code, stepper.state.game)
        return table

    async def find(self, code: str) -> LiveTable | None:
        """The table, opened if need be. Raises `Elsewhere`, `SetAside` or `StoreError`."""
        table = await self._fetch(code)
        if table is not None:
            table.visited()
        return table

    async def _fetch(self, code: str) -> LiveTable | None:
        if code in self._locks or code not in self._live:
            # A client that hangs up must not leave a table claimed but unopened.
            with trio.CancelScope(shield=True):
                async with self.lock(code):
                    if code not in self._live and await self._open(code) is None:
                        return None
        table = self._live[code]
        if table.closed:
            raise Refused("unavailable", UNAVAILABLE)
        return table

    async def take_up_orphans(self) -> None:
        """Open the tables that a server had in memory when it died, or handed on as it stopped.

        Those with only bots play on. The others get a snapshot, which any later version of their game can
        read, and soon leave memory. There is no hurry: whoever wants a table has it opened at once.
        """
        while True:
            with suppress(StoreError):
                for code in await self._store.orphans():
                    began = time.thread_time()
                    with suppress(Elsewhere, SetAside, Refused):
                        await self._fetch(code)
                    await trio.sleep(max(_BETWEEN_ORPHANS_SECONDS, time.thread_time() - began))
            await trio.sleep(_ORPHAN_SECONDS)

    async def _open(self, code: str) -> LiveTable | None:
        listing = None
        try:
            listing = await self._store.listing(code)
            if listing is None:
                return None
            await self._claim(code)
            opened = await recover(self._store, self._source, self._guard, listing)
        except (Damaged, Refused, Unrecoverable) as error:
            raise await self._set_aside(code, listing, error) from None
        self._aside.pop(code, None)
        return self._bring_in(opened)

    async def _claim(self, code: str) -> None:
        aside = self._aside.get(code)
        if aside is not None and trio.current_time() < aside.retry_at:
            (holder,) = await self._store.holders([code])
            raise Elsewhere(code, holder) if holder else aside.with_traceback(None)
        if self._stopping:
            raise StoreError("the server is stopping")
        if holder := await self._store.claim(code):
            raise Elsewhere(code, holder)

    def _bring_in(self, opened: Opened) -> LiveTable:
        opened.stepper.guard = self._guard
        table = self._make_table(opened, self)
        self._live[table.code] = table
        self._limiter.count_table(table.code, opened.creator)
        if opened.rewind is not None:
            logger.warning("table %s: %s", table.code, opened.rewind.trouble)
            table.attempt(opened.rewind)
            table.take_snapshot()
        table.plan()
        return table

    async def _set_aside(self, code: str, listing: Listing | None, error: Exception) -> SetAside:
        lacking = isinstance(error, Lacking)
        if lacking:
            why = f"This server lacks what it needs. {error}"
            self._tasks.spawn(self._scanner.refresh)  # that very pack may have been installed since
        else:
            why = f"It is set aside, untouched: {error}."
        if code not in self._aside:
            logger.warning("table %s cannot be opened. %s", code, why)
        rest = _RETRY_UNRECOVERABLE_SECONDS if isinstance(error, Unrecoverable) else _RETRY_ASIDE_SECONDS
        self._aside[code] = SetAside(
            why, listing.host if listing else b"", lacking=lacking, rest_seconds=rest
        )
        await self._store.release([code], wanted=lacking)
        return self._aside[code]

    # Out of memory

    def table_finished(self, table: LiveTable) -> None:
        self._limiter.table_ended(table.code)
        self._on_finish()
        logger.info("table %s has finished", table.code)

    def table_is_idle(self, table: LiveTable) -> None:
        self._tasks.spawn(self._put_away, table)

    async def _put_away(self, table: LiveTable) -> None:
        async with self.lock(table.code):
            table.save_all()
            await self._committer.settled()
            if table.broken or self._live.get(table.code) is not table:
                return
            if table.viewers or table.journal.behind:
                table.visited()
            else:
                await self._remove(table)

    async def _remove(self, table: LiveTable) -> None:
        table.close()
        del self._live[table.code]
        with suppress(StoreError):
            await self._store.release([table.code], wanted=False)

    async def delete(self, code: str) -> bool:
        """Forget a table for good, unless it is in use. The caller has its lock."""
        if table := self._live.get(code):
            if table.viewers or table.closed or table.journal.behind:
                return False
            table.close()
            del self._live[code]
        if await self._store.claim(code) is not None:
            return False
        await self._store.delete(code)
        self._limiter.forget_table(code)
        return True

    async def close(self) -> None:
        """Snapshot every table, and hand them to whichever server comes next."""
        self._stopping = True
        for table in self._live.values():
            table.save_all()
            table.close()
        await self._committer.settled()
        with suppress(StoreError):
            await self._store.release(list(self._live), wanted=True)

    # Replacing a table that went ahead of its journal

    def table_broke(self, table: LiveTable) -> None:
        self._tasks.spawn(self._mend, table)

    async def _mend(self, broken: LiveTable) -> None:
        while True:
            await trio.sleep(_MEND_SECONDS)
            await self._committer.settled()
            async with self._mending, self.lock(broken.code):
                try:
                    await self._replace(broken)
                except StoreError:
                    continue
                except (Elsewhere, SetAside):
                    pass
                if self._live.get(broken.code) is broken:
                    await self._remove(broken)
            # Those who were not moved over come back with their tokens, to wherever the table now is.
            for viewer in broken.viewers:
                viewer.dismiss()
            return

    async def _replace(self, broken: LiveTable) -> None:
        holder = await self._store.claim(broken.code)
        difference = await mending.compare(self._store, broken)
        if holder is not None:
            if difference.lost:
                mending.tell_moves_lost(broken)
            raise Elsewhere(broken.code, holder)
        if broken.stay.is_over and not difference.lost:
            return  # opened again, it would fail to leave again, and keep a full store from deleting it
        table = await self._open(broken.code)
        if table is None:
            # Its very first commit failed, or reached no replica.
            self._limiter.table_ended(broken.code)
            mending.tell_table_lost(broken)
        elif misnumbered := mending.move_audience(broken, table, difference):
            await self._committer.settled()
            for viewer in misnumbered:
                viewer.dismiss()
