"""What a server plugin imports. docs/server-plugins.md describes its hooks."""

from brelan._rules.hookspecs import hookimpl
from brelan._server_plugins.values import Page, Request, Visitor
from brelan._table.result import GameResult, PlayerResult

__all__ = ["GameResult", "Page", "PlayerResult", "Request", "Visitor", "hookimpl"]
