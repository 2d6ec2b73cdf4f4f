"""The manual names everything that Tarot makes public, and its examples run."""

import inspect
import re
import types
from pathlib import Path
from random import Random

import attrs
import pytest

import brelan_tarot
from brelan_tarot import Tarot
from brelan_tarot._options import TarotOptions
from tests.tarot.tables import any_move, sit

DOCS = Path(__file__).parents[2] / "docs"
HOOKS_PAGE = (DOCS / "tarot-hooks.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"### `(\w+)\(.*?```python\n(.*?)```", HOOKS_PAGE, re.DOTALL))
HOOKS = {name: spec for name, spec in vars(Tarot.hooks).items() if hasattr(spec, "brelan_spec")}


def words_in_code(page):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page))))


def test_every_hook_is_documented_with_its_arguments_and_an_example():
    assert list(EXAMPLES) == list(HOOKS)
    for name, spec in HOOKS.items():
        arguments = [
            argument
            for argument in inspect.signature(spec).parameters
            if argument not in ("params", "memory")
        ]
        assert f"### `{name}({', '.join(arguments)})`" in HOOKS_PAGE
        assert f"def {name}(" in EXAMPLES[name]


@pytest.mark.parametrize("name", brelan_tarot.__all__)
def test_every_public_name_is_documented_with_its_fields(name):
    thing, wanted = getattr(brelan_tarot, name), {name}
    if isinstance(thing, type) and name not in ("Tarot", "Text"):
        wanted |= {member for member in vars(thing) if not member.startswith("_")}
    assert wanted <= words_in_code(HOOKS_PAGE)


@pytest.mark.parametrize("hook", EXAMPLES)
def test_an_example_changes_the_game(hook):
    rule = types.ModuleType("example")
    exec(EXAMPLES[hook], vars(rule))

    def game(rules, seed):
        table, random = sit(players=5, rules=rules, seed=seed, options={"deals": 3}), Random(seed)
        while not table.finished:
            table.act(*any_move(table, random))
        return table.events()

    assert any(game([rule], seed) != game([], seed) for seed in range(30))


def test_every_option_rule_event_and_view_key_is_in_the_manual():
    table = sit(bots=["easy"] * 5, preset="fft", rules=["misere"], options={"deals": 3, "pause_seconds": 1})
    before = set(table.view(0)) - set(table.game.public_view())
    table.run()
    wanted = {*attrs.fields_dict(TarotOptions), *Tarot.texts, *Tarot.presets}
    wanted |= {rule.name for rule in table.game.table.rules.installed()}
    for seat in range(5):
        wanted |= {key for update in table.updates(seat) for key in update["view"]} - before
        wanted |= {key for event in table.events(seat) if event["kind"] in Tarot.texts for key in event}
    pages = "".join((DOCS / name).read_text("utf-8") for name in ("tarot.md", "tarot-protocol.md"))
    assert wanted - {"kind", "phase"} <= words_in_code(pages)
