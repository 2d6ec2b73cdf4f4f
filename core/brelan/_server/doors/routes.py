"""What is at each path of the web port."""

import io
import json
import time
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import parse_qs, urlsplit

import segno
import trio

from brelan._game.game import Game
from brelan._net.addresses import is_local
from brelan._server.doors import languages, plugin_pages
from brelan._server.doors.files import Folder, client_folder
from brelan._server.doors.index import index
from brelan._server.doors.responses import Request, Response, plain, tagged
from brelan._server.doors.status import Status
from brelan._server.plugins.answers import PluginAnswers
from brelan._server.tokens import fits

T = TypeVar("T")
_LONGEST_QR = 300
_PAGE_SECONDS = 0.0003
"""About what it costs to serve a file, which is the unit that an address pays in."""


class Routes:
    def __init__(
        self,
        *,
        games: Mapping[str, type[Game[Any]]],
        status: Status,
        metrics_hashes: Sequence[bytes],
        shared_urls: Callable[[], list[str]],
        plugins: PluginAnswers,
    ) -> None:
        self._renderers = {name: Folder(game.renderer) for name, game in games.items() if game.renderer}
        self._status = status
        self._metrics_hashes = metrics_hashes
        self._shared_urls = shared_urls
        self._plugins = plugins
        self._page = Folder(client_folder())

    async def answer(self, request: Request) -> Response:
        async with request.address.page_turn():
            if request.method not in ("GET", "HEAD"):
                return plain(405, headers=(("Allow", "GET, HEAD"),))
            if not request.path.startswith(plugin_pages.PREFIX):
                return await self._own_page(request)
        # A plugin may take seconds, which the address's other files must not wait for.
        return await plugin_pages.plugin_page(self._plugins, request)

    async def _own_page(self, request: Request) -> Response:
        match request.path.split("/")[1:]:
            case ["ws"]:
                return plain(403, "This page's Origin may not connect. See the `origins` setting.")
            case ["healthz"]:
                return (
                    plain(200, "ok") if await self._status.healthy() else plain(503, "The store is failing.")
                )
            case ["metrics"]:
                return self._metrics(request)
            case ["qr.svg"]:
                return await _qr_code(request, parse_qs(request.query).get("text", [""])[0], _draw_qr_code)
            case ["qr.json"]:
                return await _qr_code(request, request.headers.get("brelan-text", ""), _secret_qr_code)
            case ["address.json"]:
                return self._shared_address(request)
            case [""] | ["t", _] | ["t", _, "" | "replay"] | ["index.html"]:
                await _in_a_thread(request, self._look_at_folders)
                return index(self._page, self._renderers)
            case ["favicon.ico"]:  # a browser asks for it on a plugin's page
                return self._page.file("icon.svg")
            case ["languages", name]:
                return await languages.page_words(name)
            case ["games", name, *rest] if found := self._renderer(name):
                return await self._file(request, *found, rest)
            case [edition, *rest] if edition.startswith("@"):
                return await self._file(request, self._page, edition[1:], rest)
            case parts:
                return self._page.file("/".join(parts))

    def _renderer(self, name: str) -> tuple[Folder, str] | None:
        """`NAME@EDITION`, `NAME`, or `NAME~2`: a page needs a new URL to try a module again."""
        game, _, edition = name.rpartition("@")
        if game in self._renderers:
            return self._renderers[game], edition
        folder = self._renderers.get(name) or self._renderers.get(name.rpartition("~")[0])
        return None if folder is None else (folder, "")

    def _look_at_folders(self) -> None:
        for folder in (self._page, *self._renderers.values()):
            folder.look()

    async def _file(self, request: Request, folder: Folder, edition: str, parts: list[str]) -> Response:
        if folder.edition is None:  # the page came from another server, or from this one before its restart
            await _in_a_thread(request, folder.look)
        return folder.file("/".join(parts), edition)

    def _metrics(self, request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not fits(token, *self._metrics_hashes):
            return plain(403, "Send the data folder's metrics-token as a bearer token.")
        return Response(200, self._status.metrics(), "text/plain; version=0.0.4; charset=utf-8")

    def _shared_address(self, request: Request) -> Response:
        """For the invitations of a page that was opened on the server's own machine. Others have no need."""
        host = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
        peer = request.address.name.partition("/")[0]
        urls = self._shared_urls() if is_local(host) and is_local(peer) else []
        return Response(200, json.dumps({"shared": urls[0] if urls else None}).encode(), "application/json")


async def _qr_code(request: Request, text: str, drawing: Callable[[str], Response]) -> Response:
    if not 0 < len(text.encode()) <= _LONGEST_QR:
        return plain(400, f"Give ?text= of 1 to {_LONGEST_QR} bytes.")
    # A whole table asks for the same code, and only the first pays for drawing it.
    return await _in_a_thread(request, lambda: drawing(text))


async def _in_a_thread(request: Request, work: Callable[[], T]) -> T:
    """The thread takes turns with the loop, so its time counts as the loop's too."""

    def timed() -> tuple[T, float]:
        started = time.thread_time()
        return work(), time.thread_time() - started

    await request.address.loop_time.pay_off()
    outcome, seconds = await trio.to_thread.run_sync(timed)
    request.address.pages.spend(seconds / _PAGE_SECONDS)
    request.address.loop_time.spend(seconds)
    return outcome


@lru_cache(maxsize=64)
def _draw_qr_code(text: str) -> Response:
    image = io.BytesIO()
    segno.make_qr(text).save(image, kind="svg", scale=6, light="#fff")
    return tagged(image.getvalue(), "image/svg+xml")


def _secret_qr_code(text: str) -> Response:
    """For a link with a token or a key: it comes in a header, which proxies do not log, and is not kept."""
    rows = ["".join(map(str, row)) for row in segno.make_qr(text).matrix_iter(border=3)]
    return Response(200, json.dumps(rows).encode(), "application/json")
