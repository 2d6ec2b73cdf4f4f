"""Telling one server plugin of each finished game, from the results in the store.

For that plugin, a result is in one of three states:

    new       it comes after the last one told. These are told in order, as soon as they are stored
    failed    the hook raised, or ran out of time. It is tried again, after a longer rest each time
    done      the hook returned, and its memory was stored

A crash between the hook and the store leaves the result as it was, and the memory too. So the hook runs at
least once for each game, and its memory counts each exactly once. In a cluster, a lease lets one server at a
time do this.
"""

import logging
import math

import trio

from brelan._errors import Refused
from brelan._server.plugins.progress import Progress
from brelan._server.tables.committer import Committer
from brelan._server.tasks import ThrottledLog
from brelan._store.results import plugin_lease, readable_results
from brelan._store.store import Store, StoreError
from brelan._workers import plugin_work
from brelan._workers.pool import WorkerFailed, WorkerPool

logger = logging.getLogger("brelan")

_LOOK_SECONDS = 2
_FIRST_REST_SECONDS = 5
_LONGEST_REST_SECONDS = 600
_MOST_FAILED = 20
"""A plugin that has failed so often is plainly down. New results then wait, and so keep their order."""


class ResultFeed:
    def __init__(
        self,
        plugin: plugin_work.Installed,
        *,
        worker: WorkerPool,
        store: Store,
        committer: Committer,
        log: ThrottledLog,
        in_cluster: bool,
    ) -> None:
        self._plugin = plugin
        self._worker = worker
        self._store = store
        self._committer = committer
        self._log = log
        self._in_cluster = in_cluster
        self._news = trio.Event()
        self._rest = _FIRST_REST_SECONDS
        self._retry_at = -math.inf

    def wake(self) -> None:
        """A result is on its way to the store."""
        self._news.set()

    async def run(self) -> None:
        while True:
            self._news = trio.Event()
            await self._committer.settled()
            try:
                progress = await self._tell_what_is_due()
            except StoreError as error:
                self._log.warn(self._plugin.name, f"the plugin {self._plugin.name!r} must wait: {error}")
                progress = None
            if progress is None or self._in_cluster:
                look_at = trio.current_time() + _LOOK_SECONDS
            else:
                look_at = self._retry_at if progress.failed else math.inf
            with trio.move_on_at(look_at):
                await self._news.wait()

    async def _tell_what_is_due(self) -> Progress | None:
        """Returns how far the plugin has got, or None if another server is telling it."""
        name = self._plugin.name
        progress = await Progress.read(self._store, name)
        if await self._next(progress) is None:
            return progress
        if await self._store.claim(plugin_lease(name)) is not None:
            return None
        progress = await Progress.read(self._store, name)
        while (number := await self._next(progress)) is not None:
            progress = progress.after(number, await self._tell(number, progress))
            await progress.keep(self._store, name)
        await self._store.release([plugin_lease(name)], wanted=False)
        return progress

    async def _next(self, progress: Progress) -> int | None:
        if progress.failed and trio.current_time() >= self._retry_at:
            return progress.failed[0]
        if len(progress.failed) < _MOST_FAILED and (
            rows := await self._store.results_after(progress.told, 1)
        ):
            return rows[0][0]
        return None

    async def _tell(self, number: int, progress: Progress) -> bytes | None:
        """The plugin's new memory, or None if its hook failed."""
        rows = await self._store.results_after(number - 1, 1)
        memory = progress.memory
        for result in readable_results(row for row in rows if row[0] == number):
            try:
                memory = await self._worker.run(
                    plugin_work.call, self._plugin, "game_finished", result, memory
                )
            except (WorkerFailed, Refused) as failure:
                self._rest_after(is_retry=number in progress.failed)
                logger.warning(
                    "the plugin %r failed at the result of table %s, and will be told again: %s",
                    *(self._plugin.name, result.table, failure),
                )
                return None
        if progress.failed == (number,):
            self._rest = _FIRST_REST_SECONDS
        return memory

    def _rest_after(self, *, is_retry: bool) -> None:
        if is_retry:
            self._rest = min(2 * self._rest, _LONGEST_REST_SECONDS)
        if is_retry or self._retry_at <= trio.current_time():
            self._retry_at = trio.current_time() + self._rest
