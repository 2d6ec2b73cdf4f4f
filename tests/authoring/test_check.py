import re
import textwrap
from pathlib import Path

import pytest

from brelan._check import searching, shrink
from tests.authoring import broken
from tests.authoring.commands import EXAMPLES, brelan, check, install, python


@pytest.fixture(autouse=True)
def brief_shrinking(monkeypatch):
    monkeypatch.setattr(shrink, "_SECONDS", 0)


def game_with(name, replacements, on_the_kit=False):
    """The package that `brelan new game` writes, with `SOUND` for its game unless `on_the_kit`."""
    assert brelan("new", "game", name).exit_code == 0
    source = next(Path(name).glob("*/__init__.py"))
    text = source.read_text("utf-8")
    if not on_the_kit:
        text = broken.SOUND.replace("Sound", re.search(r"class (\w+)\(Game", text)[1])
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new, 1)
    source.write_text(text, "utf-8")
    return name


def assert_caught(result, words):
    assert result.exit_code == 1, result.output
    assert "--seed 1" in result.output
    for expected in words:
        assert any(part in result.output for part in expected.split("|")), result.output


@pytest.mark.parametrize("name", broken.GAMES)
def test_a_broken_game_is_caught(name):
    replacements, words = broken.GAMES[name]
    assert_caught(check(game_with(name, replacements), tables=12, moves=200), words)


@pytest.mark.parametrize("name", broken.KIT_GAMES)
def test_a_broken_game_on_the_kit_is_caught(name):
    replacements, words = broken.KIT_GAMES[name]
    assert_caught(check(game_with(name, replacements, on_the_kit=True)), words)


@pytest.mark.parametrize("name", broken.RULES)
def test_a_broken_rule_is_caught(name):
    source, words = broken.RULES[name]
    Path(f"{name}.py").write_text(source)
    assert_caught(check(f"{name}.py", "--game", "mao", tables=6, moves=200), words)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [1, 900])
def test_a_crash_at_a_parameters_limit_is_caught(limit):
    params = "from attrs import frozen\nfrom brelan import option\n@frozen\nclass Params:\n"
    params += "    every: int = option(2, Text('Every', 'Tous les'), minimum=1, maximum=900)\n"
    source = broken.hook(f"1 / (params.every - {limit})", "def card_played(params)")
    Path("every.py").write_text(source + params)
    assert_caught(check("every.py", "--game", "mao", tables=20, moves=60), [f"every={limit}"])


def test_a_rule_that_tells_a_hand_is_caught():
    Path("tells.py").write_text(broken.TAROT_RULE)
    assert_caught(check("tells.py", "--game", "tarot"), ["A hidden card reaches a seat", "`actions`"])


def test_the_printed_run_is_short_and_repeats_the_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(shrink, "_SECONDS", 60)
    output = check(game_with("crash", broken.GAMES["crash"][0])).output
    script = textwrap.dedent(re.search(r"leads to it:\n((?:    .*\n)+)", output)[1])
    assert script.count("table.act") == 1
    site = install(tmp_path / "site", "./crash")
    with pytest.raises(AssertionError, match="IndexError"):
        python("-c", script, site=site)


def test_a_seed_repeats_a_check():
    name = game_with("loses", broken.GAMES["loses-a-card"][0])
    first = brelan("check", name).output
    again = re.search(r"To check again: brelan (.*)", first)[1].split()
    assert brelan(*again).output == first


@pytest.mark.slow
@pytest.mark.parametrize(
    "target", ["mao", "tarot", EXAMPLES / "brelan-eights", EXAMPLES / "brelan-sealed-bids"]
)
@pytest.mark.long
def test_what_comes_with_brelan_passes(target):
    result = check(target, tables=10, moves=120)
    assert result.exit_code == 0, result.output
    assert "10/10 tables" in result.stderr
    assert "French" not in result.stdout
    assert int(re.search(r"No fault in (\d+) steps", result.stdout)[1]) > 100


def test_a_rule_is_checked_by_name_even_if_it_excludes_one_of_the_preset():
    result = check("two-draws-two", tables=2)
    assert result.exit_code == 0, result.output
    assert "two-draws-two in mao" in result.output
    assert "at 2 tables" in result.output


def test_twin_cards_and_cards_that_are_rightly_shown_raise_no_alarm():
    two_packs = {"list(PACK)": "list(PACK[:13] * 4)", broken.PACK: "        return PACK[:13] * 4\n"}
    turned_up = {'{"trick": self.trick}': '{"trick": self.trick, "trump": self.aside[:1]}'}
    result = check(game_with("twins", two_packs | turned_up))
    assert result.exit_code == 0, result.output


def test_a_rule_that_never_fires_passes_with_a_note():
    Path("idle.py").write_text(broken.hook("return None"))
    result = check("idle.py", "--game", "mao", tables=2, moves=20)
    assert result.exit_code == 0
    assert "No effect ever came from idle" in result.output


def test_a_rule_in_english_alone_passes_with_a_note():
    Path("english.py").write_text(broken.hook("return Say(en='Ahoy')") + "SUMMARY = Text('Hail')\n")
    result = check("english.py", "--game", "mao", tables=2, moves=40)
    assert result.exit_code == 0, result.output
    assert "Note: 'Ahoy', in what 'english' returns from card_played, has no French." in result.output


def test_a_list_that_every_table_shares_is_noted_beside_the_fault_that_it_causes():
    result = check(game_with("shared", broken.with_field("log: list[str] = []", "self.log.append('x')")))
    assert "Note: Every table would share the default of `log`." in result.output


def test_a_game_in_english_alone_passes_with_a_note():
    refusal = broken.with_method("def explain(self, seat, action): return Text('Not ' + 'that.')")
    result = check(game_with("english", {'Text("Play", "Jouer")': 'Text("Play")'} | refusal), tables=12)
    assert result.exit_code == 0, result.output
    assert "Note: 'Play', in __init__.py, line" in result.output
    assert "Note: 'Not that.', in a refusal" in result.output


@pytest.mark.parametrize(("patience", "noted"), [(1e-9, True), (1e9, False)])
def test_a_search_that_keeps_people_waiting_gets_a_note(monkeypatch, patience, noted):
    monkeypatch.setattr(searching, "_PATIENCE_SECONDS", patience)
    result = check(game_with("ponderous", {}, on_the_kit=True), tables=5, moves=10)
    assert result.exit_code == 0, result.output
    assert ("`search_effort = " in result.output) == noted


def test_an_optional_hook_that_is_never_called_gets_a_note():
    later = "@hookimpl(optionalhook=True)\ndef card_drawnn(): pass\n"
    Path("spanning.py").write_text(broken.hook("return None") + later)
    result = check("spanning.py", "--game", "mao", tables=2, moves=10)
    assert result.exit_code == 0, result.output
    assert "never called. There is no hook 'card_drawnn'. Did you mean 'card_drawn'?" in result.output


def check_file(name, source):
    Path(name).write_text(source, "utf-8")
    return check(name, "--game", "mao", tables=2, moves=20)


def test_a_rule_file_that_a_server_would_turn_down_fails():
    result = check_file("heavy.toml", 'when = "play"\nthen = [{ take = 2 }]')
    assert_caught(result, ["A server would turn it down", "could block the game"])


def test_a_rule_file_that_a_server_would_take_passes():
    result = check_file("ahoy.toml", 'when = "play"\nif = [{ rank = 6 }]\nthen = [{ say = "Ahoy" }]')
    assert result.exit_code == 0, result.output
    assert "turn it down" not in result.output


def test_a_rule_file_that_only_some_presets_would_take_gets_a_note():
    result = check_file("echo.toml", 'when = "play"\nif = [{ causes = "phrase" }]\nthen = [{ take = 5 }]')
    assert result.exit_code == 0, result.output
    assert "With the preset classic, a server would turn it down" in result.output
    assert "preset bare" not in result.output


def test_a_game_that_fails_while_it_vets_a_rule_file_is_reported(monkeypatch):
    monkeypatch.setattr("brelan_mao.Mao.vet_rule", lambda *_: 1 / 0)
    result = check_file("ahoy.toml", 'when = "play"\nthen = [{ say = "Ahoy" }]')
    assert_caught(result, ["Vetting the file raised ZeroDivisionError"])


@pytest.mark.parametrize("name", ["bad.toml", "Règle d’or (2).txt", "bad.py"])
def test_a_broken_file_is_called_by_its_own_name(name):
    assert_caught(check_file(name, "when = "), [f"of {name} is broken"])


def test_a_pack_is_checked_as_a_server_runs_it_and_blamed_in_its_own_files():
    assert brelan("new", "rule", "proud").exit_code == 0
    source = next(Path("proud").glob("*/__init__.py"))
    source.write_text(
        broken.hook("return None") + "from importlib.metadata import version\nversion(__name__)\n"
    )
    assert check("proud", tables=2, moves=10).exit_code == 0

    source.write_text(
        broken.hook("open(__import__('pathlib').Path(__file__).parents[1] / 'pyproject.toml').close()")
    )
    result = check("proud", tables=2, moves=40)
    assert_caught(result, ["raised in card_played", f'File "{source.resolve()}"'])


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, ["taro"], "Did you mean 'tarot'?"),
        ({}, ["./nowhere"], "no file or folder"),
        ({}, ["."], "declares no plugin"),
        ({}, ["king", "--game", "maoo"], "Did you mean 'mao'?"),
        ({"pyproject.toml": "[project"}, ["."], "Cannot read the project"),
        (
            {"pyproject.toml": '[project.entry-points."brelan.rule.mao"]\nx = "y"'},
            ["."],
            "declares no plugin",
        ),
        ({"pyproject.toml": '[project.entry-points."brelan.rules.uno"]\nx = "y"'}, ["."], "no game 'uno'"),
        (
            {"pyproject.toml": '[project.entry-points."brelan.games"]\nx = "y:Z"'},
            ["."],
            "No module named 'y'",
        ),
        ({"setup.cfg": "[options.entry_points]\nbrelan.games =\n  x = y:Z"}, ["."], "No module named 'y'"),
        ({"rule.py": ""}, ["rule.py"], "--game"),
    ],
)
def test_a_bad_target_is_explained(files, arguments, words):
    for name, text in files.items():
        Path(name).write_text(text)
    result = brelan("check", *arguments)
    assert result.exit_code != 0
    assert words in result.output
