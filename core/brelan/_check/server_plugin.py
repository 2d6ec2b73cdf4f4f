"""The check of a server plugin: odd results, odd visitors, and names that would break a page."""

from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from typing import TypeVar
from urllib.parse import unquote, urlencode, urljoin

from attrs import evolve

from brelan._check.faults import Fault, crash, place_of
from brelan._config.settings import Limits
from brelan._errors import Overrun, Refused
from brelan._plugins.entries import Entry, why_broken
from brelan._server_plugins.practice import PracticeServer
from brelan._server_plugins.values import Visitor
from brelan._table.result import GameResult, PlayerResult
from brelan._watchdog import TimeLimit

T = TypeVar("T")
_MARK = "x-player"
_NAMES = (f"<{_MARK}>", f'" {_MARK}="', f"' {_MARK}='", "Zoé 🂡")
"""Unless it is escaped, each of the first three makes a tag or an attribute that is named `_MARK`."""
_MOST_PAGES = 50


class NeedsSettings(Exception):
    """It cannot be loaded without settings that only its host has."""


def _results() -> Iterator[GameResult]:
    people = [
        PlayerResult(seat, name, rank=seat + 1, score=-seat / 2, id=f"id-{seat}")
        for seat, name in enumerate(_NAMES)
    ]
    usual = GameResult("", "BCDFGH", "game", people, True, 1_800_000_600, 1_800_000_000, rules=[])
    seatings = (
        people,
        [evolve(each, rank=1 + each.seat % 2 * 2, team=each.seat % 2) for each in people],
        [evolve(each, rank=1) for each in people],
        [evolve(each, score=None) for each in people],
        [people[0], evolve(people[1], id=None, bot="easy"), evolve(people[2], id=None, left=True)],
        people[:1],
    )
    results = [evolve(usual, players=players) for players in seatings]
    results += [evolve(usual, played_out=False), evolve(usual, started_at=None, private=True, practice=True)]
    for number, result in enumerate(results):
        yield evolve(result, id=f"result-{number}")


class _Markup(HTMLParser):
    """The names of a page's tags and attributes, and its links."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.links: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.names |= {tag, *(name for name, _ in attrs)}
        self.links += [value for name, value in attrs if name in ("href", "src") and value]


def _call(what: str, hook: Callable[..., T], *arguments: object) -> T:
    try:
        with TimeLimit(Limits().hook_seconds):
            return hook(*arguments)
    except (Exception, Overrun) as error:
        fault = crash(error, what)
        raise Fault("crash", fault.what, fault.place) from None


def _load(entry: Entry) -> PracticeServer:
    try:
        with TimeLimit(Limits().hook_seconds):
            return PracticeServer(entry.name)
    except (Exception, Overrun) as error:
        if isinstance(error, Refused) and f"plugins.{entry.name}." in str(error):
            raise NeedsSettings(str(error)) from None
        why = str(error) if isinstance(error, Refused) else why_broken(error)
        raise Fault("load", why, place_of(error)) from None


def _read_pages(server: PracticeServer, root: str) -> int:
    """Follows the links from the lobby's. Returns how many pages there were."""
    linked = list(_call("`lobby_links`", server.lobby_links))
    addresses = list(dict.fromkeys([*linked, root, root + "no/such/page"]))
    found = 0
    for address in addresses:
        path, _, query = address.removeprefix(root).partition("?")
        query = query or urlencode({"name": _NAMES[0]})
        for language in ("fr", "en"):
            page = _call(f"`page`, at {address},", server.page, f"{unquote(path)}?{query}", language)
        if page is None and address in linked:
            raise Fault("load", f"The lobby links to {address}, where there is no page.")
        found += page is not None
        if page is not None and page.content_type.startswith(("text/html", "image/svg")):
            markup = _Markup(page.body if isinstance(page.body, str) else page.body.decode(errors="replace"))
            if _MARK in markup.names:
                raise Fault("markup", f"At {address}, a player's words became a part of the HTML.")
            for link in (urljoin(address, link).partition("#")[0] for link in markup.links):
                if link.startswith(root) and link not in addresses and len(addresses) < _MOST_PAGES:
                    addresses.append(link)
    return found


def check_server_plugin(entry: Entry) -> str:
    """Returns what was tried. Raises `Fault` or `NeedsSettings`."""
    server = _load(entry)
    root = f"/plugins/{entry.name}/"
    _read_pages(server, root)
    results = list(_results())
    for result in results:
        _call("`game_finished`", server.game_finished, result)
    visitors = [Visitor(_NAMES[0]), Visitor(_NAMES[3], "id-3", "mot de passé", "2001:db8::/64")]
    for visitor in visitors:
        _call("`authenticate`", server.authenticate, visitor)
    pages = _read_pages(server, root)
    return f"{len(results)} results, {len(visitors)} visitors and {pages} page{'' if pages == 1 else 's'}"
