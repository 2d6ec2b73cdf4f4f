"""A server plugin's hooks, as work for a worker. The server's own process never imports such a plugin."""

from typing import Any, NamedTuple

from brelan._plugins.entries import Entry
from brelan._plugins.library import Library
from brelan._server_plugins.plugin import ServerPlugin, checked_code
from brelan._text import Text


class Installed(NamedTuple):
    """What the server knows of one."""

    entry: Entry
    params: dict[str, Any]
    hooks: frozenset[str]
    links: dict[str, Text]

    @property
    def name(self) -> str:
        return self.entry.name


_loaded: dict[Entry, ServerPlugin] = {}


def _load(entry: Entry, params: dict[str, Any]) -> ServerPlugin:
    if entry not in _loaded:
        _loaded[entry] = ServerPlugin(entry.name, entry.load(), params)
    return _loaded[entry]


def describe(library: Library, entry: Entry, params: dict[str, Any]) -> Installed:
    plugin = _load(entry, params)
    return Installed(entry, params, plugin.hooks, plugin.lobby_links())


def summary(library: Library, entry: Entry) -> Text:
    return checked_code(entry.name, entry.load()).summary


def call(library: Library, plugin: Installed, hook: str, argument: object, memory: bytes) -> Any:
    return getattr(_load(plugin.entry, plugin.params), hook)(argument, memory)
