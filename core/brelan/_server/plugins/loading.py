"""Finding the server plugins, once, as the server starts."""

from collections.abc import Mapping
from typing import Any

from brelan._errors import Refused
from brelan._plugins.entries import Entry, server_entries
from brelan._plugins.library import Library
from brelan._text import unknown
from brelan._workers.plugin_work import Installed, describe
from brelan._workers.pool import WorkerFailed, WorkerPool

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
            plugins.append(await try_plugin(library, entry, settings.get(name, {})))
        except (WorkerFailed, Refused) as failure:
            raise Refused(
                "plugin_failed",
                f"The server plugin {name!r} of {entry.pack} cannot be used. {str(failure).rstrip('.')}.\n"
                "It may be what keeps strangers out, so the server waits until it is mended or uninstalled.",
            ) from None
    return plugins


async def try_plugin(library: Library, entry: Entry, params: dict[str, Any]) -> Installed:
    """Raises `Refused` or `WorkerFailed`."""
    worker = WorkerPool(library, 1, _IMPORT_SECONDS)
    try:
        return await worker.run(describe, entry, params)
    finally:
        await worker.close()
