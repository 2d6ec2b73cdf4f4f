"""HTTP as the RFCs have it, and as proxies and other systems speak it."""

import socket
import ssl
from email.utils import parsedate_to_datetime
from unittest.mock import Mock

import pytest
import trustme
from wsproto import events

from brelan._net.connection import tune
from brelan._server.doors import files
from brelan._server.doors.proxies import Proxies
from tests.support.web import WebSocket, get

UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}


@pytest.mark.parametrize(
    ("forwarded", "visitor"),
    [
        ("192.0.2.7:51234", "192.0.2.7"),
        ("[2001:db8::7]:51234, 10.0.0.2:80", "2001:db8::7"),
        ("2001:db8::7", "2001:db8::7"),
        ("forged, ::ffff:192.0.2.7,", "192.0.2.7"),
        ("192.0.2.66, unknown", None),
        ("", None),
    ],
)
def test_the_visitor_is_found_however_a_proxy_writes_it(forwarded, visitor):
    proxies = Proxies(["10.0.0.0/8"])
    assert proxies.visitor("10.0.0.1", forwarded) == visitor
    assert proxies.visitor("192.0.2.1", forwarded) is None


@pytest.mark.parametrize("tls", [False, True])
def test_any_visitor_of_a_proxy_is_served_and_sigterm_closes_its_websocket(serve, tmp_path, tls):
    flags = []
    context = None
    if tls:
        authority = trustme.CA()
        authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "cert.pem")
        flags = ["--tls-cert", tmp_path / "cert.pem"]
        context = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    server = serve(*flags, env={"BRELAN_PROXIES": "127.0.0.1"})
    clients = []
    for hop in ("192.0.2.7:51234", "unknown"):
        assert get(server, "/", {"X-Forwarded-For": hop}, tls=context).status == 200
        clients.append(WebSocket(server, {"X-Forwarded-For": hop}, tls=context))
        assert clients[-1].ask("hello", protocol=1, name="Ana")["type"] == "ok"
    assert server.stop() == 0
    assert [each.next_event() for each in clients] == [events.CloseConnection(1001, "")] * 2


def test_a_tag_matches_weakly_and_in_a_list(snap_server):
    tag = get(snap_server, "/main.js").headers["ETag"]
    asked = [f"W/{tag}", f'"other", {tag}', "*", '"other"']
    assert [get(snap_server, "/main.js", {"If-None-Match": one}).status for one in asked] == [304] * 3 + [200]
    assert get(snap_server, "/absent.js", {"If-None-Match": "*"}).status == 404


def test_a_part_of_a_file_is_served(snap_server):
    whole = get(snap_server, "/main.js").body
    part = get(snap_server, "/main.js", {"Range": "bytes=2-5"})
    assert (part.status, part.body, part.headers["Content-Range"]) == (
        206,
        whole[2:6],
        f"bytes 2-5/{len(whole)}",
    )
    assert get(snap_server, "/main.js", {"Range": "bytes=2-"}).body == whole[2:]
    assert get(snap_server, "/main.js", {"Range": "bytes=2-5", "If-Range": '"old"'}).body == whole


def test_a_refusal_says_what_would_do_and_everything_is_dated(snap_server):
    old = get(snap_server, "/ws", UPGRADE | {"Sec-WebSocket-Version": "8"})
    assert (old.status, old.headers["Sec-WebSocket-Version"]) == (426, "13")
    answers = [old, get(snap_server, "/"), get(snap_server, "/absent"), get(snap_server, "/ws")]
    for path in ("/", "/ws"):
        answers.append(get(snap_server, path, method="POST"))
        assert (answers[-1].status, answers[-1].headers["Allow"]) == (405, "GET, HEAD")
    assert all(answer.body and parsedate_to_datetime(answer.headers["Date"]) for answer in answers)


def test_a_renderer_may_ship_pictures_sounds_and_modules(tmp_path):
    kinds = {
        "a.jpg": "image/jpeg",
        "a.webp": "image/webp",
        "a.mp3": "audio/mpeg",
        "a.mjs": "text/javascript; charset=utf-8",
        "a.wasm": "application/wasm",
        "A.PNG": "image/png",
    }
    for name, kind in kinds.items():
        (tmp_path / name).write_bytes(b"content")
        assert files.Folder(tmp_path).file(name)[:3] == (200, b"content", kind)
    (tmp_path / "a.jpg").write_bytes(b"a new picture")
    assert files.Folder(tmp_path).file("a.jpg").body == b"a new picture"


def test_keepalive_is_set_under_the_name_that_macos_has_for_it(monkeypatch):
    monkeypatch.delattr(socket, "TCP_KEEPIDLE", raising=False)
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", 0x10, raising=False)
    tune(sock := Mock(), 90)
    sock.setsockopt.assert_any_call(socket.IPPROTO_TCP, 0x10, 45)
