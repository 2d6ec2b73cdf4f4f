"""Finding the server plugins, once, as the server starts."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from brelan._errors import Refused
from brelan._plugins.entries import Entry, server_entries
from brelan._plugins.library import Library
from brelan._text import Text, unknown
from brelan._workers import plugin_work
from brelan._workers.plugin_work import Installed
from brelan._workers.pool import WorkerFailed, WorkerPool

T = TypeVar("T")
_IMPORT_SECONDS = 30


async def load_plugins(library: Library, settings: Mapping[str, dict[str, Any]]) -> list[Installed]:
    """Raises `Refused` if one is broken or missing: it may be all that keeps strangers out."""
    entries = server_entries()
    for name in settings.keys() - entries.keys():
        raise Refused(
            "bad_request", f"The settings have `plugins.{name}`. {unknown('server plugin', name, entries)}"
        )
    plugins = []
    for name, entry in entries.items():
        try:
            plugins.append(await _in_a_worker(library, plugin_work.describe, entry, settings.get(name, {})))
        except (WorkerFailed, Refused) as failure:
            why = str(failure) if str(failure).endswith((".", "?", "!")) else f"{failure}."
            raise Refused(
                "plugin_failed",
                f"The server plugin {name!r} of {entry.pack} cannot be used. {why}\n"
                "It may be what keeps strangers out, so the server waits until it is mended or uninstalled.",
            ) from None
    return plugins


async def summary_of(library: Library, entry: Entry) -> Text:
    """It needs no settings. Raises `Refused` or `WorkerFailed`."""
    return await _in_a_worker(library, plugin_work.summary, entry)


async def _in_a_worker(library: Library, work: Callable[..., T], *arguments: object) -> T:
    worker = WorkerPool(library, 1, _IMPORT_SECONDS)
    try:
        return await worker.run(work, *arguments)
    finally:
        await worker.close()
