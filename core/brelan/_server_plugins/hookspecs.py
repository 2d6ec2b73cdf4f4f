"""The hooks of a server plugin. Each takes only the arguments that it names.

`params` is an instance of the plugin's `Params`, read from the server's settings. `memory` is the plugin's
own dict of plain data, which the server keeps in its store.
"""

from collections.abc import Mapping
from typing import Any

from brelan._rules.hookspecs import hookspec
from brelan._server_plugins.values import Page, Request, Visitor
from brelan._table.result import GameResult
from brelan._text import Text


@hookspec
def game_finished(result: GameResult, params: Any, memory: dict[str, Any]) -> None:
    """A game's result is stored. Only this hook's changes to `memory` are kept, and each exactly once."""


@hookspec(firstresult=True)
def authenticate(visitor: Visitor, params: Any, memory: dict[str, Any]) -> bool | Text | None:
    """True lets the visitor in. False, or a reason, keeps them out. None leaves it to the server."""


@hookspec(firstresult=True)
def page(request: Request, params: Any, memory: dict[str, Any]) -> Page | None:
    """The page at this path, or None if there is none."""


@hookspec(firstresult=True)
def lobby_links(params: Any) -> Mapping[str, Text] | None:
    """The pages that the lobby links to: each path, with its title. It is asked once, at the start."""
