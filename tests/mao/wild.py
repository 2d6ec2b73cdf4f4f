"""The wild pack's rules, read from its folder by its own entry points: the pack need not be installed."""

import importlib.util
import tomllib
from functools import cache

from brelan import RuleSpec
from brelan_mao import Mao
from tests.support.server import EXAMPLES

PACK = EXAMPLES / "brelan-wild"
ENTRY_POINTS = tomllib.loads((PACK / "pyproject.toml").read_text())["project"]["entry-points"][
    "brelan.rules.mao"
]


@cache
def wild(name):
    """A rule, as `PracticeTable` takes it."""
    module, _, file = ENTRY_POINTS[name].partition(":")
    path = PACK.joinpath(*module.split("."))
    if file:
        return RuleSpec(name, data=Mao.parse_rule((path / file).read_text("utf-8")))
    spec = importlib.util.spec_from_file_location(module, path.with_suffix(".py"))
    plugin = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(plugin)
    return plugin
