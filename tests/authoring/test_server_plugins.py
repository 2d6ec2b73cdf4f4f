"""What the author of a server plugin meets: its page of the manual, and `brelan check`."""

import inspect
from pathlib import Path

import pytest

from brelan import server
from brelan._rules.hookspecs import specs_of
from brelan._server_plugins import hookspecs
from tests.authoring.commands import EXAMPLES, brelan, python
from tests.authoring.test_manual import blocks, page, words_in_code


def test_the_pages_examples_run():
    source = "\n".join(code for _, code in blocks("server-plugins.md", "python"))
    Path("examples.py").write_text(source, "utf-8")
    python("examples.py")


def test_every_hook_and_field_is_documented():
    fields = {
        name for each in server.__all__ for name in getattr(getattr(server, each), "__annotations__", ())
    }
    text = page("server-plugins.md")
    assert fields - words_in_code(text) == set()
    for hook in specs_of(hookspecs):
        assert f"`{hook}({', '.join(inspect.signature(getattr(hookspecs, hook)).parameters)})`" in text


def test_the_league_passes_the_check():
    result = brelan("check", EXAMPLES / "brelan-league")
    assert (result.exit_code, result.output.splitlines()[-1]) == (
        0,
        "No fault in 8 results, 2 visitors and 2 pages.",
    )


def checked(*changes):
    brelan("new", "server", "fresh")
    file = Path("fresh/brelan_fresh/__init__.py")
    for old, new in changes:
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))
    return brelan("check", "fresh")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("escape(winner['name'])", "winner['name']", "A name does not stay text"),
        ("</ol>", "</ol>{request.query}", "A name does not stay text"),
        ("player.rank == 1 and", "player.score >= 0 and", "`game_finished` raised TypeError"),
        (
            '{"": TITLE}',
            '{"winners": TITLE}',
            "The lobby links to /plugins/fresh/winners, where there is no page",
        ),
        ("return Page(", "return str(", "`page` returns a Page or None"),
        ("def game_finished", "def game_finish", "Did you mean 'game_finished'?"),
        ("from html", "from htm", "No module named 'htm'"),
    ],
)
def test_the_check_finds(old, new, words):
    result = checked((old, new))
    assert (result.exit_code, words in result.output) == (1, True), result.output


def test_a_plugin_that_needs_settings_is_not_at_fault():
    result = checked(("shown: int = 10", "shown: int"))
    assert (result.exit_code, "Note: Its hooks were not tried" in result.output) == (0, True), result.output
