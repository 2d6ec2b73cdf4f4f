"""A room full of phones behind one address, asking for what a browser asks for."""

import http.client
import re
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from brelan_clients._browser import FOLDER
from brelan_mao import Mao
from tests.support.web import WebSocket
from tests.support.wire import Raw

CONNECTIONS = 7
SEATS = 8


def joined_sheets():
    return re.search(r'"/@edition/styles/([^"]+)"', (FOLDER / "index.html").read_text("utf-8"))[1]


def page_files():
    shell = [f"/{path.relative_to(FOLDER).as_posix()}" for path in FOLDER.rglob("*.js")]
    shell += ["/icon.svg", f"/styles/{joined_sheets()}"]
    return shell + [f"/games/mao/{path.name}" for path in Mao.renderer.glob("*.*")]


class Phone:
    """It keeps its connections open, as a browser does."""

    def __init__(self, server, name, code):
        self.server = server
        self.name = name
        self.code = code
        self.connections = [
            http.client.HTTPConnection("127.0.0.1", server.web_port) for _ in range(CONNECTIONS)
        ]

    def fetch(self, lane, paths):
        for path in paths:
            self.connections[lane].request("GET", path, headers={"Accept-Encoding": "gzip"})
            response = self.connections[lane].getresponse()
            response.read()
            assert response.status == 200, (path, response.status)

    def sit_down(self, files):
        """Returns how long it took."""
        started = time.monotonic()
        link = f"/t/{self.code}"
        self.fetch(0, [link])
        shares = [files[lane::CONNECTIONS] for lane in range(CONNECTIONS)]
        with ThreadPoolExecutor(CONNECTIONS) as lanes:
            list(lanes.map(self.fetch, range(CONNECTIONS), shares))
        # The page looks on as a guest, and says hello again once it has a name.
        for name, request in (("Guest", "watch"), (self.name, "join")):
            self.socket = WebSocket(self.server)
            replies = [
                self.socket.ask("hello", protocol=1, name=name, text=True),
                self.socket.ask("games"),
                self.socket.ask(request, table=self.code),
            ]
            assert [reply["type"] for reply in replies] == ["ok"] * 3, replies
        self.connections[0].close()
        self.fetch(0, [f"/qr.svg?text={quote(self.server.web + link)}"])
        return time.monotonic() - started


def party(server, count):
    """All open their links at once. Returns how long each took to sit down."""
    host = Raw(server)
    codes = [host.ok("create", game="mao", seats=SEATS)["table"] for _ in range(0, count, SEATS)]
    phones = [Phone(server, f"Friend {number}", codes[number // SEATS]) for number in range(count)]
    files = page_files()
    with ThreadPoolExecutor(count) as hands:
        seconds = list(hands.map(lambda phone: phone.sit_down(files), phones))
    assert sum(len(table["players"]) for table in host.ok("tables")["tables"]) == count
    return seconds
