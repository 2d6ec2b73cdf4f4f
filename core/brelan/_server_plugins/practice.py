"""A server plugin's hooks, called in a test's own process."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from brelan._errors import Refused
from brelan._packing import unpack
from brelan._plugins.entries import server_entries
from brelan._server_plugins.plugin import NO_MEMORY, ServerPlugin
from brelan._server_plugins.values import Page, Request, Visitor
from brelan._table.result import GameResult
from brelan._text import Text, unknown


class PracticeServer:
    """One server plugin, loaded and checked as a server would, with a memory of its own.

    `plugin` is the name of an installed one, or a module, class or object with hooks. `params` are its
    settings. A hook's exception fails the test.
    """

    def __init__(self, plugin: object, params: Mapping[str, Any] | None = None) -> None:
        name = "practice"
        if isinstance(plugin, str):
            name = plugin
            entries = server_entries()
            if name not in entries:
                raise Refused("not_found", unknown("server plugin", name, entries))
            plugin = entries[name].load()
        self._plugin = ServerPlugin(name, plugin, params or {})
        self._memory = NO_MEMORY

    @property
    def memory(self) -> dict[str, Any]:
        """A copy of what the server would have stored."""
        memory: dict[str, Any] = unpack(self._memory)
        return memory

    def game_finished(self, result: GameResult) -> None:
        """Tell it of a result: one of your own making, or a `PracticeTable`'s `result()`."""
        self._memory = self._plugin.game_finished(result, self._memory)

    def authenticate(self, visitor: Visitor) -> bool | Text | None:
        """What it answers to this visitor."""
        return self._plugin.authenticate(visitor, self._memory)

    def page(self, path: str = "", language: str = "en") -> Page | None:
        """One of its pages. The path may have a query, as in `"player?id=1"`."""
        path, _, query = path.partition("?")
        return self._plugin.page(Request(path, dict(parse_qsl(query)), language), self._memory)

    def lobby_links(self) -> dict[str, Text]:
        """The lobby's links, by their whole paths on a server."""
        return self._plugin.lobby_links()
