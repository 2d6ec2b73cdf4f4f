"""The hosts' pages keep up with the code."""

import re
import tomllib

import attrs
import click
import pytest

from brelan import from_data
from brelan._cli import brelan
from brelan._config.settings import Limits, Settings
from tests.support.server import ROOT
from tests.support.web import get

SETTINGS = (ROOT / "docs" / "settings.md").read_text()
COMMANDS = (ROOT / "docs" / "commands.md").read_text()
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("docs/examples/*/README.md")]


def test_every_setting_and_limit_is_documented():
    assert [f.name for f in attrs.fields(Settings) if f"`{f.name}`" not in SETTINGS] == ["limits"]
    assert [f.name for f in attrs.fields(Limits) if f"| `{f.name}` | {f.default} |" not in SETTINGS] == []
    assert from_data(tomllib.loads(re.search(r"```toml(.*?)```", SETTINGS, re.S)[1]), Settings).password


def test_every_metric_is_documented(server):
    report = get(server, "/metrics", {"Authorization": f"Bearer {server.admin_token}"}).body.decode()
    names = set(re.findall(r"# TYPE (brelan_\w+)", report)) - {"brelan_commit_seconds_created"}
    assert names == set(re.findall(r"`(brelan_\w+)`", SETTINGS))


def told_of(command):
    """What the manual says of one command: the flags that several share, its section, and its own pages."""
    opening, *sections = COMMANDS.split("\n## ")
    (row,) = re.findall(rf"^\| \[?`{command}`.*", opening, re.M)
    own = [section for section in sections if section.startswith(f"{command}\n")]
    pages = [] if own else re.findall(r"\(([\w-]+\.md)", row)
    shared = [
        paragraph
        for paragraph in opening.split("\n\n")
        if f"`{command}`" in paragraph and row not in paragraph
    ]
    return "\n".join([*shared, *own, *((ROOT / "docs" / page).read_text() for page in pages)])


@pytest.mark.parametrize("name", brelan.list_commands(click.Context(brelan)))
def test_every_flag_is_documented_with_its_command(name):
    told = set(re.findall(r"--[\w-]+", told_of(name)))
    command = brelan.get_command(click.Context(brelan), name)
    for each in getattr(command, "commands", {name: command}).values():
        flags = {flag for param in each.params for flag in param.opts + param.secondary_opts}
        assert sorted(flag for flag in flags - told if flag.startswith("--")) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`(?!\])", "", page.read_text(), flags=re.S)
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        file, _, anchor = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], target
