"""Asking the server plugins who may come in, and for their pages."""

from collections.abc import Sequence
from typing import Any

from brelan._errors import Refused
from brelan._server.limits import Address
from brelan._server.plugins.progress import Progress
from brelan._server.tasks import ThrottledLog
from brelan._server_plugins.values import Page, Request, Visitor
from brelan._store.store import Store, StoreError
from brelan._text import Text
from brelan._workers import plugin_work
from brelan._workers.pool import WorkerFailed, WorkerPool


class PluginFailed(Exception):
    """A hook gave no answer. The log has been told why."""


class PluginAnswers:
    """The door and the pages have workers of their own, so that a page that hangs keeps nobody out."""

    def __init__(
        self,
        plugins: Sequence[plugin_work.Installed],
        *,
        door_workers: WorkerPool,
        page_workers: WorkerPool,
        store: Store,
        log: ThrottledLog,
    ) -> None:
        self.links = {path: title for plugin in plugins for path, title in plugin.links.items()}
        self._at_the_door = [plugin for plugin in plugins if "authenticate" in plugin.hooks]
        self._with_pages = {plugin.name: plugin for plugin in plugins if "page" in plugin.hooks}
        self._door_workers = door_workers
        self._page_workers = page_workers
        self._store = store
        self._log = log

    @property
    def guard_the_door(self) -> bool:
        return bool(self._at_the_door)

    async def authenticate(self, visitor: Visitor, address: Address) -> bool | Text | None:
        """Any plugin's refusal comes before a failure, and a failure before another plugin's yes."""
        answers: list[bool | None] = []
        failure = None
        for plugin in self._at_the_door:
            try:
                async with address.door_turns:
                    answer = await self._ask(self._door_workers, plugin, "authenticate", visitor)
            except PluginFailed as failed:
                failure = failed
                continue
            if answer is False or isinstance(answer, Text):
                return answer
            answers.append(answer)
        if failure is not None:
            raise failure
        return any(answers) or None

    async def page(self, name: str, request: Request, address: Address) -> Page | None:
        if name not in self._with_pages:
            return None
        async with address.plugin_page_turns:
            page: Page | None = await self._ask(self._page_workers, self._with_pages[name], "page", request)
        return page

    async def _ask(self, pool: WorkerPool, plugin: plugin_work.Installed, hook: str, argument: object) -> Any:
        try:
            memory = (await Progress.read(self._store, plugin.name)).memory
            return await pool.run(plugin_work.call, plugin, hook, argument, memory)
        except (WorkerFailed, Refused, StoreError) as failure:
            self._log.warn(
                f"{plugin.name} {hook}", f"`{hook}` of the plugin {plugin.name!r} failed: {failure}"
            )
            raise PluginFailed from None
