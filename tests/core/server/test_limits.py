"""No client can hurt another."""

import socket
import ssl
import stat
import sys
import threading
from contextlib import suppress

import pytest
import trustme

from tests.support.web import WebSocket, get, metric
from tests.support.wire import Closed, Raw, frame, seat_players

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2 and /proc")


def limits(**values):
    return {f"BRELAN_LIMITS_{name.upper()}": str(value) for name, value in values.items()}


def test_a_flood_is_refused_request_by_request(serve):
    client = Raw(serve(limited=True, env=limits(requests_per_second=5)))
    codes = [client.reply(request).get("code") for request in [client.send("ping") for _ in range(60)]]
    assert codes[0] is None
    assert codes[-10:].count("rate_limited") >= 5


@linux_only
def test_connections_and_tables_are_counted_per_address_and_in_all(serve):
    env = limits(connections=3, connections_per_address=2, tables=3, tables_per_address=2)
    server = serve(limited=True, env=env)
    hello = {"protocol": 1, "name": "Eve"}
    ana, _ben = Raw(server), Raw(server)
    eve = Raw(server, hello=False)
    assert "already has 2 connections" in eve.refused("hello", **hello)[1]
    eve.until_closed()
    eve.close()
    while (cleo := Raw(server, hello=False, source="127.0.0.2")).ask("hello", **hello)["type"] != "ok":
        cleo.close()
    assert "full" in Raw(server, hello=False, source="127.0.0.3").refused("hello", **hello)[1]
    first, _ = (ana.ok("create", game="tarot") for _ in range(2))
    assert "already has 2 tables" in ana.refused("create", game="tarot")[1]
    cleo.ok("create", game="tarot")
    assert "full" in cleo.refused("create", game="tarot")[1]
    ana.ok("close", **first)
    cleo.ok("create", game="tarot")


def test_guessing_codes_stops_working_but_tokens_do_not(serve):
    server = serve(limited=True, env=limits(wrong_guesses_per_minute=3))
    host, (ana,) = seat_players(server, "tarot", 1, start=False, private=True)
    eve = Raw(server)
    assert [eve.refused("watch", table="BBBBBB")[0] for _ in range(4)] == ["not_found"] * 3 + ["rate_limited"]
    wrong = eve.refused("watch", table="BBBBBB")
    for kind, fields in [("watch", {}), ("join", {}), ("replay", {}), ("start", {"host_token": "x"})]:
        assert eve.refused(kind, table=host["table"], **fields) == wrong
    assert Raw(server).ok("join", table=host["table"], token=ana.token)["seat"] == 0


def test_silent_connections_and_unused_tables_expire(serve):
    env = limits(
        hello_seconds=0.3, lobby_seconds=0.3, dead_seconds=0.6, unstarted_hours=1e-4, finished_days=1e-5
    )
    server = serve(env=env | limits(abandoned_days=1e-5))
    kept, (ana,) = seat_players(server, "tarot", 1, start=False)
    codes = [ana.ok("create", game="tarot")["table"]]
    for finish in (False, True):
        host, players = seat_players(server, "tarot", 3)
        codes.append(host["table"])
        if finish:
            ana.ok("close", **host)
        for player in players:
            player.close()
    assert Raw(server, hello=False).until_closed() == []
    assert len(Raw(server).until_closed()) == 1
    mute = WebSocket(server)
    mute.ask("hello", protocol=1, name="Mute")
    mute.ask("join", table=kept["table"])
    ana.until(lambda: [player["connected"] for player in ana.view["players"]] == [True, False])
    for code in codes:
        while ana.ask("replay", table=code).get("code") != "not_found":
            pass
    assert [table["table"] for table in ana.ok("tables")["tables"]] == [kept["table"]]


@linux_only
@pytest.mark.parametrize(
    "python", ["", "vars(_socket).pop('TCP_NOTSENT_LOWAT', None)"], ids=["usual", "lean"]
)
def test_a_table_plays_on_among_a_flooder_a_deaf_client_and_a_dawdler(serve, site, python):
    (site / "sitecustomize.py").write_text(f"import _socket\n{python}\n")
    server = serve(site=site, limited=True, env=limits(queued_bytes=50_000), forked=not python)
    host, (ana, ben) = seat_players(server, "snap", 2)
    before = metric(server, "process_resident_memory_bytes")
    flooder, dawdler = Raw(server, source="127.0.0.2"), Raw(server, source="127.0.0.3")

    def flood():
        with suppress(OSError):
            for _ in range(2000):
                flooder.socket.sendall(frame({"type": "games", "id": 1, "junk": "x" * 5000}) * 10)

    thread = threading.Thread(target=flood)
    thread.start()
    deaf = Raw(server, source="127.0.0.4")
    deaf.token = deaf.ok("join", table=(other := deaf.ok("create", game="snap")["table"]))["token"]
    witness = Raw(server)
    witness.ok("watch", table=other)
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    with suppress(Closed):
        for _ in range(80):
            deaf.send("games")
    for byte in frame({"type": "ping", "id": 99, "junk": "x" * 60}):
        dawdler.socket.sendall(bytes([byte]))
        ana.act("pass")
        ben.act("pass")
    assert dawdler.reply(99)["type"] == "ok"
    witness.until(lambda: not witness.view["players"][0]["connected"])
    assert metric(server, "brelan_dropped_clients_total") >= 1
    assert Raw(server).ok("join", table=other, token=deaf.token)["seat"] == 0
    assert metric(server, "process_resident_memory_bytes") - before < 20 << 20
    with suppress(OSError):  # the server may have dropped it by now
        flooder.socket.shutdown(socket.SHUT_RDWR)
    thread.join()
    ana.ok("close", **host)


@linux_only
def test_running_out_of_descriptors_does_not_stop_the_server(serve, site):
    import resource

    server = serve(site=site)
    _, (ana, ben) = seat_players(server, "snap", 2)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (40, 40))
    crowd = [Raw(server, hello=False) for _ in range(60)]
    while "Too many open files" not in server.log:
        ana.act("pass")
        ben.act("pass")
    for client in crowd:
        client.close()
    assert Raw(server).ok("ping") == {}


def test_tls_and_a_password_guard_both_ports(serve, tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    flags = ["--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem"]
    server = serve(*flags, env={"BRELAN_PASSWORD": "sesame"})
    tls = ssl.create_default_context()
    authority.configure_trust(tls)
    assert (server.url[:6], server.web[:8]) == ("tls://", "https://")
    client = Raw(server, hello=False, tls=tls)
    for attempt in ({}, {"password": "salami"}):
        assert client.refused("hello", protocol=1, name="Ana", **attempt)[0] == "unauthorized"
    client.ok("hello", protocol=1, name="Ana", password="sesame")
    code = client.ok("create", game="tarot")["table"]
    assert WebSocket(server, tls=tls).ask("hello", protocol=1, name="Ben")["code"] == "unauthorized"
    assert get(server, "/healthz", tls=tls).status == 200
    with pytest.raises(Closed):
        Raw(server)
    assert code in server.run("tables").stdout
    assert "Traceback" not in server.log


def test_tokens_are_neither_stored_nor_logged_and_the_folder_is_private(serve):
    server = serve("--log-level", "debug")
    host, (ana, *_) = seat_players(server, "tarot", 3)
    files = [server.log_file, *(file for file in server.data.rglob("*") if file.is_file())]
    written = b"".join(file.read_bytes() for file in files)
    assert host["table"].encode() in written
    for token in (ana.token, host["host_token"]):
        assert token.encode() not in written
        assert bytes.fromhex(token) not in written
    assert server.admin_token not in server.log
    assert all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in [server.data, *files[1:]])
