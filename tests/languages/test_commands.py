"""`brelan translate`, and what `brelan check` and `brelan plugins` say of a language."""

import json

import pytest

from brelan._po import open_catalogue
from tests.authoring.commands import brelan
from tests.support.server import lay_pack, pip_install
from tests.support.spanish import po

GAME = """
from brelan import Illegal, Text
TITLE = Text("Snap", "Bataille")
WINS = Text(fr="{name} gagne.", en="{name} wins.")
SUM = Text("{a} + {b}")
def refuse(): raise Illegal("Too late.")
"""
RENDERER = r"""
h("p", t("Say \"snap\"", 'Dites « bataille »'));
t(`{n} left`, "Encore {n}", { n: [...t("\u006fne", "une")] });
other.t("not ours");
"""


def lay_game(site, game=GAME, renderer=RENDERER):
    files = {"snappy/__init__.py": game, "snappy/web/renderer.js": renderer}
    lay_pack(site, "snappy", "1.0", {"brelan.games": {"snap": "snappy:Snap"}}, files)


@pytest.fixture
def catalogue(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_game(site)
    assert "6 sentences, 6 to translate" in brelan("translate", "de", "snap").output
    return tmp_path / "brelan-german/brelan_german/snap.po"


def fill(catalogue, english, words):
    empty = po({english: ""})
    assert empty in catalogue.read_text()
    catalogue.write_text(catalogue.read_text().replace(empty, po({english: words})))


def entries(catalogue):
    return {each.id: (each.string, each.fuzzy) for each in open_catalogue(catalogue) if each.id}


def test_a_plugins_python_and_javascript_are_extracted(catalogue):
    assert list(entries(catalogue)) == ["Snap", "{name} wins.", "Too late.", 'Say "snap"', "{n} left", "one"]


def test_an_update_loses_no_translation(catalogue, site):
    fill(catalogue, "{name} wins.", "{name} gewinnt.")
    fill(catalogue, "Too late.", "Zu spät.")
    fill(catalogue, "Snap", "Schnapp")
    lay_game(site, GAME.replace("Too late.", "Too soon.").replace("Bataille", "Claquer"))
    assert "6 sentences, 5 to translate" in brelan("translate", "de").output
    now = entries(catalogue)
    assert [now[each] for each in ("{name} wins.", "Snap", "Too soon.")] == [
        ("{name} gewinnt.", False),
        ("Schnapp", True),
        ("", False),
    ]
    assert [file.name for file in catalogue.parent.iterdir()] == ["snap.po"]
    lay_game(site)
    brelan("translate", "de")
    assert entries(catalogue)["Too late."] == ("Zu spät.", False)


def test_a_broken_catalogue_is_not_written_over(catalogue):
    catalogue.write_text('msgid "Snap"\nmsgstr "Schn')
    done = brelan("translate", "de")
    assert (done.exit_code, catalogue.read_text()) == (1, 'msgid "Snap"\nmsgstr "Schn')
    assert "snap.po, line 2" in done.output


@pytest.mark.parametrize(
    ("game", "renderer"),
    [
        ('Text(f"{n} cards")', ""),
        ('Text("a " + thing.en)', ""),
        ('Text("{} cards".format(n))', ""),
        ('Text("one" if n else "none")', ""),
        ("", "t(`${n} cards`, `${n} cartes`)"),
        ("", 't("a " + thing, "un " + thing)'),
    ],
)
def test_a_sentence_that_no_catalogue_can_hold_is_named(catalogue, site, game, renderer):
    lay_game(site, game, renderer)
    assert "line 1: this sentence stays in English" in brelan("translate", "de").output


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["Spanish"], "'Spanish' is no language code"),
        (["../es"], "is no language code"),
        (["fr"], "need no pack"),
        (["es", "tarto"], "Did you mean 'tarot'?"),
        (["es", "--into", "brelan-german"], 'needs `es = "FOLDER"`'),
    ],
)
def test_bad_input_is_explained(catalogue, arguments, error):
    done = brelan("translate", *arguments)
    assert (done.exit_code, error in done.output) == (1, True), done.output


def test_check_names_each_bad_entry(catalogue):
    fill(catalogue, "Too late.", "Zu spät.")
    done = brelan("check", "./brelan-german")
    assert (done.exit_code, "shown in English: 5." in done.output) == (0, True), done.output
    fill(catalogue, "{name} wins.", "{Name} gewinnt.")
    fill(catalogue, "{n} left", "Noch")
    done = brelan("check", "./brelan-german")
    line = catalogue.read_text().splitlines().index('msgid "{n} left"') + 1
    assert done.exit_code == 1
    assert "'{name} wins.' has {Name}, which the English has not, and lacks {name}." in done.output
    assert f"snap.po, line {line}: the translation of '{{n}} left' lacks {{n}}." in done.output


@pytest.mark.slow
def test_a_new_pack_installs_and_is_listed(catalogue, site):
    fill(catalogue, "Too late.", "Zu spät.")
    pip_install(catalogue.parents[1], site)
    lay_pack(site, "hollow", "1.0", {"brelan.languages": {"it": "nowhere"}}, {})
    rows = [row for row in json.loads(brelan("plugins", "--json").stdout) if row["kind"] == "language"]
    assert [(row["name"], row["pack"], row["summary"]) for row in rows] == [
        ("de", "brelan-german", "Translations: 1."),
        ("it", "hollow", "Translations: 0."),
    ]
    assert "no folder of .po files" in rows[1]["broken"]
    assert [brelan("check", name).exit_code for name in ("de", "brelan-german", "hollow")] == [0, 0, 1]
