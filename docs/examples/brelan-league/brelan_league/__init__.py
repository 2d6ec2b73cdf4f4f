"""Rates a club's players, shows their standings, and can admit members only."""

import hmac
import unicodedata
from typing import Any

from attrs import field, frozen

from brelan import Text
from brelan.server import GameResult, Page, Request, Visitor, hookimpl
from brelan_league import ratings, standings

_MEMBERS_ONLY = Text(
    "This club is for its members. Give your own password.",
    "Ce club est réservé à ses membres. Donnez votre mot de passe personnel.",
)
_NO_SUCH_MEMBER = Text("No member has that password.", "Aucun membre n’a ce mot de passe.")


@frozen
class Params:
    count_private: bool = False
    members: dict[str, str] = field(factory=dict, repr=False)
    """Each member's password, by a name that is only for the host. With none, anyone may come in."""


@hookimpl
def game_finished(result: GameResult, params: Params, memory: dict[str, Any]) -> None:
    if result.played_out and not result.practice and (params.count_private or not result.private):
        ratings.rate(result, memory)


@hookimpl
def authenticate(visitor: Visitor, params: Params) -> bool | Text | None:
    if not params.members:
        return None
    if not visitor.password:
        return _MEMBERS_ONLY
    # The visitor's is in this form already, so that an accent matches however it was typed.
    passwords = [unicodedata.normalize("NFKC", each).encode() for each in params.members.values()]
    return any(hmac.compare_digest(visitor.password.encode(), each) for each in passwords) or _NO_SUCH_MEMBER


@hookimpl
def page(request: Request, memory: dict[str, Any]) -> Page | None:
    if request.path == "":
        return Page(standings.as_html(memory, request.language))
    if request.path == "league.css":
        return Page(standings.STYLES, "text/css")
    return None


@hookimpl
def lobby_links() -> dict[str, Text]:
    return {"": standings.TITLE}
