from pathlib import Path

import pytest

from tests.authoring.commands import EXAMPLES, ROOT, brelan, check, install, python

LONGEST = "a-name-that-is-as-long-as-can-be"


@pytest.mark.long
def test_untouched_packages_install_and_pass_their_tests_and_the_linters(tmp_path):
    site = tmp_path / "site"
    for arguments in [("game", LONGEST), ("rule", "ahoy"), ("rule", "dix_de_der", "--game", "tarot")]:
        assert brelan("new", *arguments).exit_code == 0
    assert brelan("new", "server", "winners").exit_code == 0
    examples = [EXAMPLES / f"brelan-{name}" for name in ("eights", "sealed-bids", "classics")]
    install(site, f"./{LONGEST}", "./ahoy", "./dix_de_der", "./winners", *examples)
    # These two games have no template, so their rules are made from their hooks.
    command = "from brelan._cli import main; main()"
    python("-c", command, "new", "rule", "bare", "--game", LONGEST, site=site)
    install(site, "./bare")
    written = [LONGEST, "ahoy", "dix_de_der", "winners", "bare"]

    assert '"brelan.rules.mao"' in Path("ahoy/pyproject.toml").read_text()
    assert (site / "brelan_ahoy" / "py.typed").exists()
    tests = [Path(folder, "tests") for folder in (*written, *examples)]
    python("-m", "pytest", "-p", "no:cacheprovider", "--rootdir", tmp_path, *tests, site=site)
    python("-m", "ruff", "check", "--no-cache", "--extend-select", "E,I,UP,B", *written)
    python("-m", "ruff", "format", "--no-cache", "--check", *written)
    sources = [path.parent for folder in (*written, *examples) for path in Path(folder).glob("*/py.typed")]
    python("-m", "mypy", "--strict", *(source.resolve() for source in sources), folder=ROOT)
    for name in ("bare", LONGEST):
        assert "No fault" in python("-c", command, "check", name, "--tables", 3, site=site, folder=site)


@pytest.mark.parametrize("arguments", [("game",), ("rule",), ("rule", "--game", "tarot"), ("server",)])
def test_an_untouched_package_passes_the_check_before_it_is_installed(arguments):
    brelan("new", *arguments, "fresh")
    result = check("fresh", tables=3, moves=150)
    assert result.exit_code == 0, result.output
    assert "Note" not in result.output


@pytest.mark.parametrize("name", ["game", "none", "text", "brelan", "x2"])
def test_a_name_may_be_one_that_python_or_the_template_uses(name):
    assert brelan("new", "game", name).exit_code == 0
    source = next(Path(name).glob("*/__init__.py")).read_text("utf-8")
    exec(source, made := {"__name__": __name__})
    [game] = [value for value in made.values() if getattr(value, "seats", None) == (2, 6)]
    assert f':{game.__name__}"' in Path(name, "pyproject.toml").read_text()
    assert game.__name__ not in ("Game", "Text", "GameOptions")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        *[
            (("game", name), "cannot be a name")
            for name in ["", "My Game", "../up", "8s", "é", "a-", "x" * 33]
        ],
        (("game", "mao"), "taken by brelan"),
        (("rule", "king"), "taken by brelan"),
        (("rule", "tarot"), "brelan_tarot already exists"),
        (("rule", "x", "--game", "taro"), "Did you mean 'tarot'?"),
    ],
)
def test_a_bad_name_is_explained_and_nothing_is_written(arguments, words, tmp_path):
    result = brelan("new", *arguments)
    assert result.exit_code != 0
    assert words in result.output
    assert not list(tmp_path.iterdir())


def test_a_folder_is_never_written_over():
    Path("mine").mkdir()
    Path("mine/README.md").write_text("Keep me.")
    assert "already exists" in brelan("new", "rule", "mine").output
    assert [path.read_text() for path in Path("mine").iterdir()] == ["Keep me."]


def test_crazy_eights_fits_in_a_hundred_lines():
    sources = list((EXAMPLES / "brelan-eights" / "brelan_eights").rglob("*.py"))
    lines = [line for source in sources for line in source.read_text("utf-8").splitlines() if line]
    assert 0 < len(lines) <= 100
