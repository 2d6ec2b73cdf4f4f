import json
import logging
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from brelan import Refused
from brelan._cli import brelan
from brelan._config.logs import _Json, _Readable
from brelan._config.settings import Settings, read_settings
from tests.support.wire import frame, seat_players


def one_line(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_busy_port_and_an_unreachable_server_are_one_line(server, tmp_path):
    busy = server.run_plain("serve", "--port", server.port, "--web-port", 0, "--data", tmp_path)
    assert f"Cannot listen on 127.0.0.1:{server.port}" in one_line(busy)
    assert "No server is running" in one_line(server.run_plain("tables", "--data", tmp_path))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert "Cannot reach" in one_line(server.run_plain("tables", "--server", url, "--data", tmp_path))


def test_the_admin_token_goes_to_the_folders_own_server_only(server):
    with socket.create_server(("127.0.0.1", 0)) as stranger, ThreadPoolExecutor() as pool:
        stranger.settimeout(30)
        asking = pool.submit(server.run, "tables", "--server", f"127.0.0.1:{stranger.getsockname()[1]}")
        with stranger.accept()[0] as connection:
            heard = connection.recv(4096)
            connection.sendall(frame({"type": "ok", "id": 1}))
            heard += connection.recv(4096)
            connection.sendall(frame({"type": "ok", "id": 1, "tables": []}))
        assert asking.result().returncode == 0
    assert b"tables" in heard
    assert server.admin_token.encode() not in heard
    host, _players = seat_players(server, "tarot", 3, private=True)
    assert host["table"] in server.run("tables", "--server", f"localhost:{server.port}").stdout
    assert "web port" in one_line(server.run("tables", "--server", f"127.0.0.1:{server.web_port}"))


def test_a_host_changes_rules_with_a_token_of_their_own(server, tmp_path):
    host, _players = seat_players(server, "tarot", 3)

    def rule(verb, *arguments):
        where = ["--server", server.url, "--token", host["host_token"], "--data", str(tmp_path)]
        return CliRunner().invoke(brelan, ["rule", verb, host["table"].lower(), *arguments, *where])

    assert rule("load", "petit-chelem", "--param", "points=50").output.startswith("Loaded petit-chelem")
    assert json.loads(rule("list", "--json").output)[0]["params"] == {"points": 50}
    assert rule("load", "petit-chelem").exit_code == 0
    assert json.loads(rule("list", "--json").output)[0]["params"] == {"points": 50}
    assert "installed with pip" in str(rule("load", "pack/rule.py").exception)
    assert "installed with pip" in str(rule("load", str(tmp_path)).exception)
    assert "a rule of mao" in str(rule("load", "knar").exception)
    assert "That is a pack" in str(rule("load", "brelan").exception)
    assert "must be installed" in str(rule("load", "zzz").exception)
    assert "Did you mean 'petit-chelem'?" in str(rule("unload", "petit-chelm").exception)
    assert "Cannot read" in str(rule("load", str(tmp_path / "none.toml")).exception)
    assert rule("unload", "petit-chelem").exit_code == 0
    assert rule("list").output == "The table has no house rule.\n"


@pytest.mark.long
@pytest.mark.parametrize("door", ["tcp", "websocket", "page"])
def test_bench_measures_any_game_by_any_door(snap_server, door):
    done = snap_server.run_plain("bench", "snap", "--door", door, "--tables", 2, "--seconds", 0.3, "--json")
    report = json.loads(done.stdout)
    assert (report["refused"], report["seats"]) == (0, 4)
    assert report["moves"] > 20  # more than one game's cards: finished tables were replaced
    assert 0 < report["p50_ms"] <= report["p99_ms"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_beat_the_environment_which_beats_the_file(tmp_path, encoding):
    file = tmp_path / "settings.toml"
    lines = [
        "port = 1",
        "web_port = 1",
        'password = "sésame"',
        'tls_cert = "a.pem"',
        "[limits]",
        "tables = 1",
    ]
    file.write_bytes("\r\n".join(lines).encode(encoding))
    environment = {
        "BRELAN_PORT": "2",
        "BRELAN_WEB_PORT": "2",
        "BRELAN_FSYNC": "Yes",
        "BRELAN_LIMITS_CONNECTIONS": "9",
    }
    settings = read_settings(file, environment, {"port": 3, "fsync": None})
    assert (settings.port, settings.web_port, settings.password, settings.fsync) == (3, 2, "sésame", True)
    assert (settings.limits.tables, settings.limits.connections) == (1, 9)
    assert settings.tls_cert == str(tmp_path / "a.pem")
    assert read_settings(None, {}, {}) == Settings()


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (b"prot = 1", "Did you mean 'port'?"),
        (b'port = "1"', "`port` must be a whole number"),
        (b"port = 70000", "65535"),
        (b"\n[limits]\ntables = 0", "'tables' must be > 0"),
        (b'proxies = ["nginx"]', "'nginx' does not appear"),
        (b"\nport 1", "Line 2"),
        (b'\npassword = "s\xe9same"', "line 2: this is not UTF-8"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, written, words):
    (file := tmp_path / "settings.toml").write_bytes(written)
    with pytest.raises(Refused, match=r"settings\.toml") as refusal:
        read_settings(file, {}, {})
    assert words in str(refusal.value)


def test_a_log_line_cannot_be_forged_or_drive_a_terminal():
    record = logging.makeLogRecord({"msg": "Eve\n2026 error \x1b[2J\u202e", "levelname": "INFO"})
    assert _Readable().format(record).endswith(r"Eve\n2026 error \x1b[2J\u202e")
    assert _Json().format(record).isprintable()
    assert json.loads(_Json().format(record))["message"] == record.msg


def test_no_command_crashes_on_an_output_that_lacks_a_character():
    command = [sys.executable, "-m", "brelan", "plugins", "--spoilers"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"\\u" in done.stdout
