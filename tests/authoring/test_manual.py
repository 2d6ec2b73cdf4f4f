"""The manual's examples run, and the reference leaves out no public name."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import brelan as core
from brelan import cards, testing
from brelan._catalogues import LANGUAGES
from brelan._check.faults import ADVICE
from brelan._cli.check import check as check_command
from brelan._game.sentences import CORE_TEXTS
from brelan._plugins.entries import BOTS, GAMES, PRESETS, RULES, SERVER
from brelan._table.views import _TABLE_KEYS
from tests.authoring.commands import EXAMPLES, ROOT, brelan, check, install, python
from tests.authoring.signatures import page_as_it_should_be

PUBLIC = {name: getattr(module, name) for module in (core, cards, testing) for name in module.__all__}


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    """Each block of code, with the file that it is to be written in."""
    return re.findall(rf'^```{language}(?: title="(.*?)")?\n(.*?)^```', page(name), re.M | re.S)


def words_in_code(text):
    prose = re.sub(r"^```.*?^```", "", text, flags=re.M | re.S)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))


def members(cls):
    names = {*vars(cls), *inspect.get_annotations(cls)}
    for node in ast.walk(ast.parse(inspect.getsource(cls))):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                names.add(node.attr)
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_is_documented_with_its_members(name):
    sections = [s for s in page("api.md").split("\n## ")[1:] if f"`{name}`" in s.partition("\n")[0]]
    assert sections, f"No heading of docs/api.md names `{name}`."
    value = PUBLIC[name]
    wanted = members(value) if type(value) is type else set()
    if inspect.isfunction(value) or value is testing.PracticeTable:
        wanted |= set(inspect.signature(value).parameters)
    assert wanted - words_in_code(sections[0]) == set()


def test_the_signatures_are_those_of_the_source():
    assert page("signatures.md") == page_as_it_should_be(), "run `python -m tests.authoring.signatures`"


def test_every_entry_point_group_is_documented():
    source = "".join(path.read_text("utf-8") for path in Path(core.__file__).parent.rglob("*.py"))
    groups = {
        *re.findall(r'entry_points\(group="([\w.]+)"', source),
        GAMES,
        SERVER,
        LANGUAGES,
        f"{RULES}<game>",
        f"{PRESETS}<game>",
        f"{BOTS}<game>",
    }
    assert groups == set(re.findall(r"^\| `(brelan\.[\w.<>]+)` \|", page("api.md"), re.M))


def test_nothing_else_is_public():
    modules = {path.stem for path in Path(core.__file__).parent.iterdir() if not path.name.startswith("_")}
    assert modules == {"cards", "kit", "server", "testing", "py"}
    assert {name for name in vars(core) if not name.startswith("_")} - modules == set(core.__all__)


def test_the_cores_events_and_view_keys_are_documented():
    assert {*CORE_TEXTS, *_TABLE_KEYS} - words_in_code(page("api.md")) == set()


def test_every_fault_and_option_of_the_check_is_documented():
    rows = re.findall(r"^\| (.+?) \|", page("check.md"), re.M)
    assert {headline for headline, _ in ADVICE.values()} <= set(rows)
    assert {option.name for option in check_command.params[1:]} <= words_in_code(" ".join(rows))


def test_the_references_examples_run():
    Path("examples.py").write_text("\n".join(code for _, code in blocks("api.md", "python")), "utf-8")
    (printed,) = python("examples.py").splitlines()
    assert f"  # {printed}\n" in page("api.md")


def assert_passes(folder, tmp_path):
    python("-m", "pytest", "-p", "no:cacheprovider", site=install(tmp_path / "site", folder), folder=folder)
    result = check(folder, tables=2)
    assert result.exit_code == 0, result.output


def test_the_game_tutorial_builds_thirty_one(tmp_path):
    brelan("new", "game", "thirty-one")
    folder, files = tmp_path / "thirty-one", {}
    for title, code in blocks("write-a-game.md", "python"):
        files[title] = files.get(title, "") + code
    for title, code in files.items():
        (folder / title).write_text(code, "utf-8")
    for title, code in blocks("write-a-game.md", "toml"):
        project = (folder / "pyproject.toml").read_text("utf-8")
        assert title or code in project
        (folder / "pyproject.toml").write_text(project + code * bool(title), "utf-8")
    assert_passes(folder, tmp_path)


def test_the_sample_report_is_what_a_leak_in_crazy_eights_gives(monkeypatch):
    brelan("new", "game", "eights")
    monkeypatch.chdir("eights")
    source = (EXAMPLES / "brelan-eights/brelan_eights/__init__.py").read_text("utf-8")
    leaky = source.replace('"drew", seat=seat', '"drew", seat=seat, card=hand[-1]')
    Path("brelan_eights/__init__.py").write_text(leaky, "utf-8")
    assert brelan("check", ".", "--seed", 1).stdout == blocks("check.md", "text")[0][1]


def test_the_rule_tutorial_works(tmp_path):
    brelan("new", "rule", "sailor")
    folder = tmp_path / "sailor"
    (title, first), *later = blocks("write-a-rule.md", "python")
    assert (folder / title).read_text("utf-8") == first
    assert blocks("write-a-rule.md", "toml")[0][1] in (folder / "pyproject.toml").read_text("utf-8")
    for title, code in later:
        (folder / title).write_text(code, "utf-8")
    assert_passes(folder, tmp_path)
