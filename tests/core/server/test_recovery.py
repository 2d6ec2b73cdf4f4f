"""A crash, a full disk, damage and upgrades lose nothing."""

import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.crashes import crash_rounds
from tests.support.packs import DEAL, SNAP, lay_rule, lay_snap
from tests.support.web import get
from tests.support.wire import Raw, seat_players


def in_database(server, statement, *values):
    with closing(sqlite3.connect(server.data / "brelan.sqlite")) as database, database:
        return database.execute(statement, values).fetchall()


def rejoin(server, host, player):
    again = Raw(server)
    again.token, again.host_token = player.token, host["host_token"]
    again.n = again.ok("join", table=host["table"], token=player.token)["n"]
    return again


@pytest.mark.parametrize("flags", [(), ("--fsync",)])
@pytest.mark.long
def test_kills_under_load_lose_and_double_nothing(serve, flags):
    assert crash_rounds(serve(*flags, forked=False), rounds=2, seed=len(flags)) > 0


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_table_resumes_with_its_pack_even_if_pip_has_removed_it(serve, site, how):
    lay_rule(site, "loud", "return Shout('Snap!')")
    server = serve(site=site)
    host, (ana, ben) = seat_players(server, "snap", 2, options={"deal": DEAL, "turn_seconds": 500})
    ana.ok("load_rule", rule="loud", **host)
    ana.act("play", card="AS")
    ben.sync()
    assert server.stop(how) == (-9 if how == signal.SIGKILL else 0)
    (site / "pack_loud.py").unlink()
    (site / "pack_loud.dist-info" / "entry_points.txt").unlink()
    server.start()
    back = rejoin(server, host, ben)
    assert (back.view, back.seq) == (ben.view, ben.seq)
    back.act("play", card="AH")
    assert [event["words"] for event in back.seen("shout")] == ["Snap!", "Snap!"]
    assert "Traceback" not in server.log
    journal = b"".join(record for (record,) in in_database(server, "SELECT record FROM journal"))
    assert next((server.data / "packs").iterdir()).name.encode() in journal


def test_an_upgraded_game_migrates_its_tables(serve, site):
    server = serve(site=site)
    host, (ana, _) = seat_players(server, "snap", 2, options={"deal": DEAL})
    ana.act("play", card="AS")
    server.stop()
    migration = """
    version = 2

    @classmethod
    def migrate(cls, state, version):
        return {"hands": state["hands"], "heap": state["pile"]}

    heap: list"""
    lay_snap(site, SNAP.replace("self.pile", "self.heap").replace("\n    pile: list", migration))
    assert rejoin(server.start(), host, ana).view == ana.view


def test_a_crash_then_an_upgrade_keeps_the_journal_and_tells_the_host(serve, site):
    server = serve(site=site)
    host, (ana, ben) = seat_players(server, "snap", 2, options={"deal": DEAL})
    for player, card in [(ana, "AS"), (ben, "AH"), (ana, "2S"), (ben, "2H")]:
        player.act("play", card=card)
    server.kill()
    journal = in_database(server, "SELECT * FROM journal")
    lay_snap(
        site, SNAP.replace('seat=seat, card=action["card"]', 'seat=seat, card=action["card"].strip("2")')
    )
    server.start()
    back = Raw(server)
    assert "2 steps from there on stay in its journal" in back.ok("table_rules", **host)["trouble"]
    assert back.ok("join", table=host["table"], token=ana.token)["n"] == 1
    assert (back.view["paused"], back.view["hand"]) == (True, ["2S", "3S", "4S"])
    assert "paused" in back.notices[0]["message"]
    back.ok("resume", **host)
    back.act("play", card="3S")
    server.kill()
    assert in_database(server, "SELECT * FROM journal")[: len(journal)] == journal
    assert rejoin(server.start(), host, ana).view == back.view


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_shows_nobody_the_move_and_play_resumes(serve, site):
    import resource

    server = serve(site=site)
    _, (ana, ben) = seat_players(server, "snap", 2, options={"deal": DEAL})
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    play = {"n": 1, "action": {"type": "play", "card": "AS"}}
    assert [ana.refused("act", **play)[0] for _ in range(3)] == ["unavailable"] * 3
    assert get(server, "/healthz").status == 503
    ben.insist("ping")
    assert not [event for event in ana.events + ben.events if event["kind"] == "played"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "duplicate" not in ana.insist("act", **play)
    assert len(ben.seen("played")) == 1
    assert get(server, "/healthz").status == 200


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET data = substr(data, 1, 50) WHERE code = ?",
        "UPDATE journal SET record = x'c1' WHERE code = ? AND number = 2",
        "DELETE FROM journal WHERE code = ? AND number = 2",
        "UPDATE tables SET listing = 'junk' WHERE code = ?",
    ],
)
def test_a_damaged_table_is_set_aside_and_the_others_run(serve, site, damage):
    server = serve(site=site)
    (hurt, _), (whole, (ana, _)) = (seat_players(server, "snap", 2) for _ in range(2))
    server.kill()
    in_database(server, damage, hurt["table"])
    before = in_database(server, "SELECT * FROM journal WHERE code = ?", hurt["table"])
    rejoin(server.start(), whole, ana).act("pass")
    admin = hurt | {"host_token": server.admin_token}
    assert "set aside" in Raw(server).refused("table_rules", **admin)[1]
    assert f"table {hurt['table']} cannot be opened" in server.log
    assert [table["table"] for table in Raw(server).ok("tables")["tables"]] == [whole["table"]]
    assert in_database(server, "SELECT * FROM journal WHERE code = ?", hurt["table"]) == before


def test_a_rematch_that_a_crash_cut_in_two_makes_one_table(serve, site):
    server = serve(site=site)
    host, (ana, _) = seat_players(server, "snap", 2)
    in_database(server, "CREATE TABLE before AS SELECT * FROM tables")
    in_database(server, "CREATE TABLE snapshots_before AS SELECT * FROM snapshots")
    ((steps,),) = in_database(server, "SELECT max(number) FROM journal")
    again = ana.ok("rematch", **host)["table"]
    server.kill()
    # The new table's commit was made, and the old one's was not.
    in_database(server, "DELETE FROM journal WHERE code = ? AND number > ?", host["table"], steps)
    in_database(server, "REPLACE INTO tables SELECT * FROM before")
    in_database(server, "REPLACE INTO snapshots SELECT * FROM snapshots_before")
    back = Raw(server.start())
    assert back.ok("rematch", **host) == {"table": again}
    assert [table["table"] for table in back.ok("tables")["tables"]] == [again]


def test_a_second_server_and_a_newer_format_are_refused_untouched(serve):
    server = serve()
    command = ["serve", "--port", 0, "--web-port", 0]
    second = server.run(*command)
    assert (second.returncode, second.stderr.count("\n"), "Another server" in second.stderr) == (1, 1, True)
    assert server.run("tables").returncode == 0
    server.stop()
    in_database(server, "PRAGMA user_version = 3")
    before = (server.data / "brelan.sqlite").read_bytes()
    newer = server.run(*command)
    assert (newer.returncode, newer.stderr.count("\n"), "format 3" in newer.stderr) == (1, 1, True)
    assert (server.data / "brelan.sqlite").read_bytes() == before


def test_a_replay_needs_neither_the_server_nor_the_game(serve, site):
    server = serve(site=site)
    host, (ana, _) = seat_players(server, "snap", 2, options={"deal": DEAL})
    ana.act("play", card="AS")
    for number in range(250):
        ana.ok("chat", text=f"line {number}")
    ana.ok("close", **host)
    served = server.run("replay", host["table"]).stdout
    assert "Ana plays the ace of spades." in served
    assert served.count("Ana: line") == 250
    server.kill()
    assert server.run("replay", host["table"]).stdout == served
    (site / "snap.py").unlink()
    assert "[played] seat=Ana card=ace of spades" in server.run("replay", host["table"]).stdout


def test_a_table_whose_pack_copy_is_missing_waits_and_loses_nothing(serve, site):
    lay_rule(site, "loud", "return Shout('Snap!')")
    server = serve(site=site)
    host, (ana, _) = seat_players(server, "snap", 2, options={"deal": DEAL})
    ana.ok("load_rule", rule="loud", **host)
    ana.act("play", card="AS")
    server.kill()
    lay_rule(site, "loud", "return Shout('Another version')")
    (copy,) = (server.data / "packs").iterdir()
    aside = copy.rename(server.data / "elsewhere")
    assert "'loud' of pack_loud 1.0" in Raw(server.start()).refused("table_rules", **host)[1]
    server.stop()
    aside.rename(copy)
    assert rejoin(server.start(), host, ana).view == ana.view
