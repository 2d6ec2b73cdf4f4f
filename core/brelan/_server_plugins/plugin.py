"""One server plugin, in the process that runs it. What its hooks return is checked here."""

import inspect
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote as as_path

from brelan._errors import Refused
from brelan._packing import pack, unpack
from brelan._rules.hookspecs import new_manager, specs_of
from brelan._rules.rule_code import RuleCode
from brelan._server_plugins import hookspecs
from brelan._server_plugins.values import Page, Request, Visitor
from brelan._table.result import GameResult
from brelan._text import Text, as_text, quote
from brelan._typed import from_data

NO_MEMORY = pack({})
_LARGEST_MEMORY = 4 << 20
_LARGEST_PAGE = 16 << 20
_CONTENT_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+(; ?[\w-]+=[\w-]+)*", re.ASCII)


def checked_code(name: str, plugin: object) -> RuleCode:
    code = RuleCode(hookspecs, name, plugin)
    for hook in sorted(specs_of(hookspecs).keys() - set(code.hooks)):
        # pluggy would pass over it, and an `authenticate` that is never called leaves the door open.
        if inspect.isroutine(getattr(code.plugin, hook, None)):
            raise Refused("plugin_failed", f"`{hook}` lacks `@hookimpl`.")
    return code


class ServerPlugin:
    """A memory goes in and out packed, so that a hook that fails leaves no trace in it."""

    def __init__(self, name: str, plugin: object, params: Mapping[str, Any]) -> None:
        code = checked_code(name, plugin)
        self.hooks = frozenset(code.hooks)
        if params and code.params is None:
            raise Refused("bad_request", f"It takes no settings, but they have `plugins.{name}`.")
        self._name = name
        self._params = code.params and from_data(params, code.params, f"plugins.{name}")
        self._manager = new_manager(hookspecs)
        self._manager.register(code.plugin)

    def _call(self, hook: str, **arguments: object) -> Any:
        return getattr(self._manager.hook, hook)(params=self._params, **arguments)

    def game_finished(self, result: GameResult, memory: bytes) -> bytes:
        """Returns the new memory."""
        changed = unpack(memory)
        self._call("game_finished", result=result, memory=changed)
        memory = pack(changed)
        unpack(memory)  # a tuple as a key can be packed, but not read again
        if len(memory) > _LARGEST_MEMORY:
            raise ValueError(f"`memory` holds at most {_LARGEST_MEMORY >> 20} MiB")
        return memory

    def authenticate(self, visitor: Visitor, memory: bytes) -> bool | Text | None:
        answer = self._call("authenticate", visitor=visitor, memory=unpack(memory))
        if answer is None or isinstance(answer, bool):
            return answer
        if isinstance(answer, Text | str):
            return as_text(answer)
        raise TypeError(f"`authenticate` returns True, False, a Text or None, not {quote(answer)}")

    def page(self, request: Request, memory: bytes) -> Page | None:
        page = self._call("page", request=request, memory=unpack(memory))
        if page is None:
            return None
        if not isinstance(page, Page) or not isinstance(page.body, str | bytes):
            raise TypeError(f"`page` returns a Page or None, not {quote(page)}")
        if not _CONTENT_TYPE.fullmatch(page.content_type):
            raise ValueError(f"{quote(page.content_type)} is not a content type")
        if len(page.body) > _LARGEST_PAGE:
            raise ValueError(f"a page holds at most {_LARGEST_PAGE >> 20} MiB")
        return Page(page.body, page.content_type)

    def lobby_links(self) -> dict[str, Text]:
        """By their whole paths on the server."""
        links = self._call("lobby_links") or {}
        if not isinstance(links, Mapping) or not all(isinstance(t, Text | str) for t in links.values()):
            raise TypeError(f"`lobby_links` returns a dict from paths to titles, not {quote(links)}")
        return {as_path(f"/plugins/{self._name}/{path}"): as_text(title) for path, title in links.items()}
