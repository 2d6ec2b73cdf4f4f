import pytest
from wsproto import events

from tests.support.packs import SNAP, lay_snap
from tests.support.web import WebSocket, get, metric
from tests.support.wire import Raw, seat_players


def test_the_page_is_served_under_a_strict_policy(snap_server):
    page = get(snap_server, "/t/BCDFGH")
    assert page.body == get(snap_server, "/").body != b""
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert get(snap_server, "/", {"If-None-Match": page.headers["ETag"]}).status == 304
    assert (get(snap_server, "/", method="HEAD").status, get(snap_server, "/", method="PUT").status) == (
        200,
        405,
    )
    assert get(snap_server, "/qr.svg?text=x").headers["Content-Type"] == "image/svg+xml"


def test_no_path_reaches_outside_the_assets(serve, site):
    (site / "web").mkdir()
    (site / "web" / "renderer.js").write_text("export {}")
    (site / "web" / "notes.txt").write_text("private")
    (site / "secret.json").write_text("{}")
    (site / "web" / "link.json").symlink_to(site / "secret.json")
    with (site / "snap.py").open("a") as source:
        source.write("import pathlib\nSnap.renderer = pathlib.Path(__file__).parent / 'web'\n")
    server = serve(site=site)
    assert get(server, "/games/snap/renderer.js").body == b"export {}"
    paths = [
        "../secret.json",
        "%2e%2e/secret.json",
        "..%2fsecret.json",
        "link.json",
        "notes.txt",
        "%00.js",
        "",
    ]
    for path in [*paths, f"{site}/secret.json"]:
        assert get(server, f"/games/snap/{path}").status == 404
    assert get(server, "/" + "../" * 12 + f"{site}/secret.json").status == 404


def test_a_view_that_json_cannot_hold_costs_only_that_connection(serve, site):
    lay_snap(site, SNAP.replace('{"pile": self.pile[-1:]}', '{(0, 1): "x"} if self.pile else {}'))
    server = serve(site=site)
    host, (ana, _ben) = seat_players(server, "snap", 2)
    for text in (False, True):
        watcher = WebSocket(server)
        watcher.ask("hello", protocol=1, name="Sam", text=text)
        watcher.ask("watch", table=host["table"])
    ana.send("act", action={"type": "play", "card": ana.view["hand"][0]})
    assert isinstance(watcher.next_event(), events.CloseConnection)
    assert Raw(server).ok("pause", **host) == {}


def test_metrics_are_closed_to_the_public(snap_server):
    assert get(snap_server, "/healthz").status == 200
    assert get(snap_server, "/metrics").status == 403
    assert get(snap_server, "/metrics", {"Authorization": "Bearer guess"}).status == 403
    assert metric(snap_server, "brelan_connections") >= 1


@pytest.mark.parametrize("binary", [False, True])
def test_the_websocket_answers_in_the_encoding_of_the_hello(snap_server, binary):
    client = WebSocket(snap_server)
    client.ask("hello", binary=binary, protocol=1, name="Zoé", language="fr")
    titles = [game["title"] for game in client.ask("games", binary=not binary)["games"]]
    assert (client.binary, "Bataille" in titles) == (binary, True)


@pytest.mark.parametrize(
    "text",
    ["{", "[]", '{"id": 1e999}', '{"id": 1, "x": "\\ud800"}', "[" * 50_000, " " * 70_000],
    ids=range(6),
)
def test_a_malformed_websocket_message_is_named(snap_server, text):
    client = WebSocket(snap_server)
    client.emit(events.TextMessage(text))
    assert client.read()["code"] == "bad_frame"
    assert isinstance(client.next_event(), events.CloseConnection)


def test_origin_is_checked_and_a_proxy_is_believed_only_when_named(serve):
    env = {"BRELAN_ORIGINS": "https://cards.example", "BRELAN_LIMITS_WRONG_GUESSES_PER_MINUTE": "1"}
    direct, proxied = (
        serve(limited=True, env=env),
        serve(limited=True, env=env | {"BRELAN_PROXIES": "127.0.0.1"}),
    )
    origins = {direct.web: True, "https://cards.example": True, "https://evil.example": False, "null": False}
    for origin, allowed in origins.items():
        assert isinstance(WebSocket(direct, {"Origin": origin}).opening, events.AcceptConnection) == allowed

    def guess(server, address):
        client = WebSocket(server, {"X-Forwarded-For": f"192.0.2.9, {address}"})
        client.ask("hello", protocol=1, name="Eve")
        return client.ask("watch", table="BBBBBB")["code"]

    addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.1"]
    assert [guess(direct, each) for each in addresses] == ["not_found", "rate_limited", "rate_limited"]
    assert [guess(proxied, each) for each in addresses] == ["not_found", "not_found", "rate_limited"]
