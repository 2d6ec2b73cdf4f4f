"""Packs that are installed, upgraded and broken while the server runs."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.packs import DEAL, lay_rule, rule_source
from tests.support.server import EXAMPLES, lay_pack
from tests.support.wire import Raw, seat_players

MAO = {
    "preset": "classic",
    "options": {
        "grace_seconds": 0.2,
        "turn_seconds": 0,
        "deal": {"hands": [["6D", "3C", "4C", "5C"], ["6C", "3D", "4D"], ["3H", "4H", "5H"]], "top": "5D"},
    },
}


@pytest.mark.long
def test_a_pack_installed_with_pip_joins_a_running_game_of_mao(serve, tmp_path):
    server = serve()
    (first, players), (_, untouched), (third, late) = (
        seat_players(server, "mao", 3, **MAO) for _ in range(3)
    )
    hands = [player.view["hand"] for player in players]
    assert "no rule 'ahoy'" in server.run("rule", "load", first["table"], "ahoy").stderr

    pack = shutil.copytree(EXAMPLES / "brelan-pirates", tmp_path / "brelan-pirates")
    server.install(pack)
    assert server.run("rule", "load", first["table"], "ahoy").stdout.startswith("Loaded ahoy 1.0")
    assert [player.sync()["hand"] for player in players] == hands

    for file in [pack / "pyproject.toml", *pack.rglob("*.py")]:
        file.write_text(file.read_text().replace('"1.0"', '"2.0"').replace('"Ahoy"', '"Avast"'))
    server.install(pack)
    assert server.run("rule", "load", third["table"], "ahoy").stdout.startswith("Loaded ahoy 2.0")

    for seats in (untouched, players, late):
        seats[0].act("play", card="6D")
    for seats, phrase in [(players, "Ahoy"), (late, "Avast")]:
        seats[1].until(lambda seats=seats: seats[1].events[-1]["kind"] == "penalty")
        assert seats[1].seen("penalty")[0]["phrase"] == phrase
    assert untouched[1].seen("penalty") == untouched[1].seen("rule_added") == []
    assert players[1].seen("rule_added") == [{"kind": "rule_added"}]
    assert not any("ahoy" in str(player.messages) or "pirates" in str(player.messages) for player in players)
    assert players[1].refused("rules", game="mao")[0] == "unauthorized"


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("raise KeyError('oops')", "raised in card_played: KeyError: 'oops' (pack_bad.py, line 6)"),
        ("raise SystemExit", "raised in card_played: SystemExit"),
        ("return 42", "returned 42 from card_played"),
        ("while True: pass", "ran out of time"),
        ("__import__('time').sleep(99)", "ran out of time"),
        ("__import__('re').match('(a+)+b', 'a' * 99)", "ran out of time"),
    ],
)
def test_a_faulty_rule_is_unloaded_and_the_table_plays_on(snap_server, body, why):
    lay_rule(snap_server.site, "good", "return Shout('Snap!')")
    lay_rule(snap_server.site, "bad", body)
    host, (ana, ben) = seat_players(snap_server, "snap", 2, rules=["good", "bad"], options={"deal": DEAL})
    ana.act("play", card="AS")
    assert [event["kind"] for event in ana.events[-3:]] == ["rule_removed", "played", "shout"]
    assert (ana.notices[0]["rule"], why in ana.notices[0]["message"]) == ("bad", True)
    assert why in ana.ok("table_rules", **host)["rules"][0]["fault"]
    ben.act("play", card="AH")
    assert ben.notices == []
    assert ana.ok("fired_rules", **host)["moves"][-1] == {
        "text": "Ben plays the ace of hearts.",
        "rules": ["good"],
    }


BROKEN = {
    "syntax": ("def (", "SyntaxError"),
    "lacking": ("import nowhere", "No module named 'nowhere'"),
    "exits": ("import os; os._exit(3)", "its process died"),
    "misspelt": (rule_source("pass").replace("card_played", "card_plaid"), "Did you mean 'card_played'?"),
    "awaited": (rule_source("pass").replace("def ", "async def "), "is async"),
    "curious": (rule_source("pass").replace("(card)", "(hands)"), "hands"),
    "empty": ("", "no hook"),
}


def test_broken_packs_are_listed_and_stop_nothing(serve, site):
    for name, (source, _) in BROKEN.items():
        lay_rule(site, name, source=source or "\n")
    lay_rule(site, "good", "return Shout('Snap!')")
    lay_pack(
        site, "wreck", "1", {"brelan.games": {"wreck": "wreck:Game"}}, {"wreck.py": "raise SystemExit(1)"}
    )
    server = serve(site=site)
    host, (ana, _) = seat_players(server, "snap", 2)
    listed = {row["name"]: row for row in json.loads(server.run("plugins", "--json").stdout)}
    for name, (_, why) in BROKEN.items():
        code, message = ana.refused("load_rule", rule=name, **host)
        assert (code, why in message, why in listed[name]["broken"]) == ("plugin_failed", True, True)
    assert "SystemExit" in listed["wreck"]["broken"]
    assert [rule["name"] for rule in ana.ok("rules", game="snap")["rules"]] == ["good"]


def test_a_packs_imports_of_itself_stay_in_its_own_version(snap_server):
    def install(word):
        files = {
            "layers/__init__.py": "",
            "layers/words.py": f"WORD = {word!r}",
            "layers/rule.py": rule_source("import layers.words\n    return Shout(layers.words.WORD)"),
        }
        lay_pack(snap_server.site, "layers", "1", {"brelan.rules.snap": {"layers": "layers.rule"}}, files)
        return seat_players(snap_server, "snap", 2, rules=["layers"], options={"deal": DEAL})

    (old_host, (old, ben)), (_, (new, _)) = install("old"), install("new")
    for player in (old, new):
        player.act("play", card="AS")
    old.ok("load_rule", rule="layers", **old_host)
    ben.act("play", card="AH")
    assert [[event["words"] for event in p.seen("shout")] for p in (old, new)] == [["old", "new"], ["new"]]


@pytest.mark.long
def test_a_half_written_install_is_not_loaded(snap_server):
    lay_rule(snap_server.site, "halfway", "return Shout('Snap!')")
    record = snap_server.site / "pack_halfway.dist-info" / "RECORD"
    record.write_text("pack_halfway.py,sha256=whatitwillbe,999\n")
    os.utime(snap_server.site, (2**32, 2**32))  # pip is at work for as long as this test takes
    client = Raw(snap_server)
    assert "pip still running" in client.refused("create", game="snap", rules=["halfway"])[1]
    record.unlink()
    os.utime(snap_server.site)
    client.ok("create", game="snap", rules=["halfway"])


def test_reload_follows_a_saved_file_and_survives_a_syntax_error(serve, site):
    lay_rule(site, "draft", "return Shout('one')")
    server = serve("--reload", site=site)
    _, (ana, ben) = seat_players(server, "snap", 2, rules=["draft"], options={"deal": DEAL})

    def save(body):
        (site / "saving").write_text(rule_source(body))
        (site / "saving").replace(site / "pack_draft.py")

    save("return Shout(")
    ana.until(lambda: ana.notices)
    assert "SyntaxError" in ana.notices[0]["message"]
    ana.act("play", card="AS")
    save("return Shout('two')")
    ben.until(lambda: ben.events[-1]["kind"] == "rule_added")
    ben.act("play", card="AH")
    assert [event["words"] for event in ben.seen("shout")] == ["one", "two"]
    assert ben.seen("rule_added") == [{"kind": "rule_added", "rule": "draft", "again": True}]


@pytest.mark.parametrize(
    "think", ["1 / 0", "__import__('os')._exit(1)", "sum(iter(int, 1))", "Decision(0, {'type': 1})"]
)
@pytest.mark.long
def test_a_bot_that_fails_gets_a_simple_move(serve, site, think):
    with (site / "snap.py").open("a") as source:
        source.write(
            f"from brelan import *\nSnap.bots = {{'bad': Bot(lambda memory, sight: {think}, Text('Bad'))}}\n"
        )
    server = serve(site=site, env={"BRELAN_LIMITS_BOT_SECONDS": "0.2"})
    host, (ana,) = seat_players(server, "snap", 1, start=False, options={"bot_seconds": 0})
    ana.ok("add_bot", **host)
    ana.ok("start", **host)
    ana.act("pass")
    ana.until(lambda: ana.view["turn"] == [0])
    assert "'bad' bot" in server.log


def test_a_pack_can_ask_for_its_own_version_even_once_it_is_uninstalled(serve, site):
    server = serve(site=site)
    asking = "from importlib.metadata import version\nA, B = version(__name__), version('Pack-Proud')\n"
    lay_rule(site, "proud", version="2.5", source=asking + rule_source("return Shout(f'{A} {B}')"))
    host, (ana, _) = seat_players(server, "snap", 2, rules=["proud"], options={"deal": DEAL})
    server.stop()
    shutil.rmtree(site / "pack_proud.dist-info")
    (site / "pack_proud.py").unlink()

    token, ana = ana.token, Raw(server.start())
    ana.ok("join", table=host["table"], token=token)
    ana.act("play", card="AS")
    assert ana.seen("shout") == [{"kind": "shout", "words": "2.5 2.5"}]


def test_a_pack_is_found_in_a_user_folder_that_pip_has_just_made(serve, site, tmp_path):
    # A virtual environment has no user folder, so this runs on the Python that it was made from.
    env = {"PYTHONUSERBASE": str(tmp_path / "user"), "PYTHONPATH": os.pathsep.join([str(site), *sys.path])}
    server = serve(python=sys._base_executable, env=env | {"PYTHONNOUSERSITE": ""}, forked=False)
    asked = [sys._base_executable, "-m", "site", "--user-site"]
    user_site = subprocess.run(asked, env=server.env, capture_output=True, text=True).stdout.strip()
    assert user_site.startswith(str(tmp_path))
    host, (ana, _) = seat_players(server, "snap", 2, options={"deal": DEAL})
    assert ana.refused("load_rule", rule="late", **host)[0] == "not_found"

    lay_rule(user_site, "late", "return Shout('Here!')")
    ana.ok("load_rule", rule="late", **host)
    ana.act("play", card="AS")
    assert ana.seen("shout") == [{"kind": "shout", "words": "Here!"}]
