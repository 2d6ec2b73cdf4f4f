"""Bots that come in packages of their own."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from brelan._plugins.library import Library
from brelan.testing import PracticeTable
from tests.authoring.commands import EXAMPLES, brelan, check
from tests.support.classics import FOLDER
from tests.support.server import lay_pack
from tests.support.wire import Raw

SOURCE = """
from brelan import Bot, Decision, Text
def bot(think): return Bot(think, Text("Odd", "Bizarre"))
FIRST = bot(lambda memory, sight: Decision(action=sight.moves()[0]))
RAISES = bot(lambda memory, sight: 1 / 0)
CHEATS = bot(lambda memory, sight: Decision(action={"type": "bid", "contract": "all"}))
NO_BOT = 3
"""
ODD = {
    "first": "odd:FIRST",
    "raises": "odd:RAISES",
    "cheats": "odd:CHEATS",
    "no-bot": "odd:NO_BOT",
    "missing": "odd.nowhere:BOT",
    "easy": "odd:FIRST",
}
BROKEN = {"no-bot": "must name a `brelan.Bot", "missing": "No module named", "easy": "already has a bot"}


def lay_odd(site):
    lay_pack(site, "odd", "1.0", {"brelan.bots.tarot": ODD}, {"odd/__init__.py": SOURCE})


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder that this process looks in for plugins, and forgets afterwards."""
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.chdir(tmp_path)
    with Library().in_use():
        yield tmp_path / "site"
    for name in ("odd", "brelan_fresh", "brelan_leaky"):
        sys.modules.pop(name, None)


@pytest.mark.long
def test_a_bot_installed_beside_a_running_server_is_listed_and_plays_until_it_is_removed(serve):
    server = serve()
    server.install(EXAMPLES / "brelan-bold")
    lay_odd(server.site)
    ana = Raw(server)
    host = ana.ok("create", game="tarot", seats=3, options={"deals": 1, "bot_seconds": 0, "pause_seconds": 0})
    for level in ("bold", "bold", "raises"):
        ana.ok("add_bot", level=level, **host)
    tarot = next(game for game in ana.ok("games")["games"] if game["name"] == "tarot")
    assert [bot["name"] for bot in tarot["bots"]] == ["easy", "strong", "bold", "cheats", "first", "raises"]
    assert "No module named" in ana.ask("add_bot", level="missing", **host)["message"]
    listed = json.loads(server.run("plugins", "--json").stdout)
    broken = {row["name"]: row["broken"] for row in listed if row["kind"] == "bot" and "broken" in row}
    assert {name: why in broken.pop(name) for name, why in BROKEN.items()} == dict.fromkeys(BROKEN, True)
    assert broken == {}

    ana.ok("watch", **host)
    ana.ok("start", **host)
    ana.until(lambda: ana.view["phase"] == "finished")
    assert "a 'raises' bot failed: ZeroDivisionError" in server.log
    assert "'bold' bot failed" not in server.log


def test_a_table_outlives_its_bots_pack(site):
    lay_odd(site)
    table = PracticeTable("tarot", bots=["first", "easy", "easy"], options={"deals": 1})
    table.wait(5)
    shutil.rmtree(site / "odd.dist-info")
    table._library = Library()
    table.restart()
    assert table.run()


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("raises", "With seed 0: The bot 'raises' failed. ZeroDivisionError"),
        ("cheats", "of the bot 'cheats' failed."),
        ("missing", "The bot level 'missing' of odd is broken. ModuleNotFoundError"),
    ],
)
def test_the_arena_and_the_check_name_a_bot_that_fails(site, level, words):
    lay_odd(site)
    assert words in brelan("arena", "tarot", "--bots", f"{level},easy,first", "--jobs", 1).stderr
    result = check(level, tables=2, moves=20)
    assert (result.exit_code, "FAULT" in result.stdout) == (1, True)


@pytest.mark.parametrize("game", ["tarot", "belote"])
def test_a_new_bot_passes_its_test_and_the_check(site, game, monkeypatch):
    lay_pack(site, "classics", "1.0", {"brelan.games": {"belote": "brelan_classics.belote:Belote"}}, {})
    monkeypatch.syspath_prepend(FOLDER)
    monkeypatch.setattr("brelan._check.trial._THINKING_SECONDS", 0.1)
    assert f"brelan arena {game} --bots fresh," in brelan("new", "bot", "fresh", "--game", game).stdout
    assert ("simulates=True" in Path("fresh/brelan_fresh/__init__.py").read_text()) == (game == "belote")
    result = check("fresh", tables=2, moves=20)
    assert (result.exit_code, "Note" in result.output) == (0, False), result.output
    monkeypatch.syspath_prepend("fresh")
    exec(Path("fresh/tests/test_fresh.py").read_text(), tests := {})
    tests["test_it_makes_moves_that_the_game_accepts"]()


def test_a_new_bot_needs_a_game_and_a_free_name(site):
    assert "Choose from: mao, tarot" in brelan("new", "bot", "x").stderr
    assert "taken by a bot of tarot" in brelan("new", "bot", "strong", "--game", "tarot").stderr


def test_the_check_names_a_field_that_would_tell_a_search_a_secret(site):
    lay_pack(site, "leaky", "1.0", {"brelan.games": {"leaky": "tests.search.games:Rolled"}}, {})
    result = check("leaky", tables=2, moves=20)
    assert "FAULT: A secret lies outside the places" in result.stdout
    assert "`Rolled.die`" in result.stdout
