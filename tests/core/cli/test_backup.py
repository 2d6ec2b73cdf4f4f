"""`brelan backup`, and the restore that the manual shows."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner

from brelan import Refused
from brelan._cli import brelan
from tests.support.backups import follow_manual
from tests.support.packs import DEAL, lay_rule
from tests.support.server import ROOT
from tests.support.wire import Raw, seat_players

STORED = ROOT / "tests" / "release" / "data" / "format-1"


@pytest.mark.long
def test_a_backup_made_during_play_is_restored_as_the_manual_says(serve, site, tmp_path):
    lay_rule(site, "loud", "return Shout('Snap!')")
    server = serve(site=site)
    (server.data / "settings.toml").write_text('password = "sesame"')
    host, (ana, ben) = seat_players(server, "snap", 2, rules=["loud"], options={"deal": DEAL})
    ana.act("play", card="AS")
    with closing(sqlite3.connect(server.data / "brelan.sqlite")) as database, database:
        ballast = ((number, bytes(2000)) for number in range(10_000))
        database.executemany("INSERT INTO journal VALUES ('BALLAST', ?, ?)", ballast)
    said = 0
    with ThreadPoolExecutor() as thread:
        backing_up = thread.submit(follow_manual, "Backing up", server, tmp_path)
        while not backing_up.done():
            ana.ok("chat", text=str(said))
            ben.sync()
            said += 1
        backing_up.result()
    ben.act("play", card="AH")
    server.kill()
    (site / "pack_loud.py").unlink()

    follow_manual("Restoring", server, tmp_path)
    back = Raw(server.start(), password="sesame")
    assert Raw(server, hello=False).refused("hello", protocol=1, name="Eve")[0] == "unauthorized"
    back.ok("join", table=host["table"], token=ben.token)
    back.act("play", card="AH")
    assert back.events[-1] == {"kind": "shout", "words": "Snap!"}
    assert [int(event["words"]) for event in back.seen("chat")][-1] < said
    assert "WARNING" not in server.log.upper()


@pytest.fixture
def back_up(tmp_path):
    shutil.copytree(STORED, tmp_path / "data")

    def run(name, *flags, data="data"):
        arguments = ["backup", str(tmp_path / name), "--data", str(tmp_path / data), *flags]
        return CliRunner().invoke(brelan, arguments, catch_exceptions=False)

    return run


@pytest.mark.parametrize(("name", "kind"), [("b.zip", "zip"), ("b.tar.gz", "gztar"), ("b.bak", "tar")])
def test_the_archive_is_private_and_of_the_kind_that_its_name_says(back_up, tmp_path, name, kind):
    assert back_up(name).exit_code == 0
    assert (tmp_path / name).stat().st_mode & 0o077 == 0
    assert {path.name for path in tmp_path.iterdir()} == {"data", name}
    shutil.unpack_archive(tmp_path / name, tmp_path / "restored", kind)
    assert os.listdir(tmp_path / "restored" / "packs") == os.listdir(STORED / "packs")


def test_a_leftover_database_is_not_passed_off_as_the_tables_in_valkey(back_up, tmp_path):
    (tmp_path / "data" / "settings.toml").write_text('store = "redis://127.0.0.1:1"')
    with pytest.raises(Refused, match="Valkey"):
        back_up("new.tar")


def test_a_backup_destroys_nothing(back_up, tmp_path):
    (tmp_path / "old.tar").write_text("precious")
    with pytest.raises(Refused, match="--force"):
        back_up("old.tar")
    with pytest.raises(Refused, match="part of the data folder"):
        back_up("data/brelan.sqlite", "--force")
    with pytest.raises(Refused, match="no database"):
        back_up("old.tar", "--force", data="mistyped")
    with pytest.raises(Refused, match="No such file"):
        back_up("nowhere/new.tar")
    assert (tmp_path / "old.tar").read_text() == "precious"
    assert back_up("old.tar", "--force").exit_code == 0
    assert (tmp_path / "old.tar").stat().st_size > 10_000
