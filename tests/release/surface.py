"""Everything that a program may rely on, a line each. `python -m tests.release.surface` adds what is new."""

import enum
import importlib
import inspect
import json
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import get_args

import attrs
import click

from brelan._cli import brelan
from brelan._config.settings import Limits, Settings
from brelan._errors import Code
from brelan._game.game import options_class
from brelan._game.parts import Part
from brelan._game.sentences import CORE_TEXTS
from brelan._plugins.library import Library
from brelan._protocol import replies
from brelan._protocol.requests import REQUESTS
from brelan._server.metrics import Metrics
from brelan._server_plugins import hookspecs
from brelan_clients._browser import FOLDER
from tests.support.server import ROOT

FILE = Path(__file__).with_name("surface.txt")
MODULES = [
    "brelan",
    "brelan.kit",
    "brelan.cards",
    "brelan.server",
    "brelan.testing",
    "brelan_mao",
    "brelan_tarot",
    "brelan_clients",
]


def _parameters(name, function):
    """Each with its place, since moving one breaks those who pass it by position."""
    names = [p for p in inspect.signature(function).parameters.values() if p.name not in ("self", "cls")]
    for place, parameter in enumerate(names):
        by_name = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        yield f"{name}({parameter.name})" if by_name else f"{name}({place}: {parameter.name})"


def _members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("brelan")]
    members = {member for base in ours for member in [*vars(base), *inspect.get_annotations(base)]}
    if inspect.isfunction(cls.__init__) and not attrs.has(cls):
        members.update(re.findall(r"self\.(\w+)(?::[^=\n]+)? = ", inspect.getsource(cls.__init__)))
    if issubclass(cls, Part):  # what the core asks of a part is between the two of them
        members -= vars(Part).keys()
    for member in (member for member in members if member[0] != "_"):
        yield f"{name}.{member}"
        if inspect.isroutine(value := getattr(cls, member, None)):
            yield from _parameters(f"{name}.{member}", value)
    if attrs.has(cls) and cls.__setattr__ is not object.__setattr__ and not issubclass(cls, enum.Enum):
        yield from _parameters(name, cls)


def _python(games):
    for module in map(importlib.import_module, MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if not getattr(value, "__module__", "").startswith(module.__name__.partition(".")[0] + "."):
                continue
            # A game's fields are its stored state, which is its own business.
            if inspect.isclass(value) and value not in games:
                yield from _members(name, value)
            elif inspect.isfunction(inspect.unwrap(value)):
                yield from _parameters(name, value)
    yield from _parameters(
        "brelan.testing.PracticeTable", importlib.import_module("brelan.testing").PracticeTable
    )


def _protocol():
    messages = REQUESTS | {f"{name}.ok": cls for name, cls in replies.OKS.items()}
    messages |= {name: cls for name, cls in vars(replies).items() if inspect.isclass(cls) and attrs.has(cls)}
    for name, cls in messages.items():
        if name[0].islower() or (cls not in replies.OKS.values() and name != "Text"):
            yield f"message {name}"
            yield from (f"message {name} {field.name}" for field in attrs.fields(cls))
    yield from (f"error {code}" for code in get_args(Code))
    yield from (f"event {kind}" for kind in CORE_TEXTS)


def _commands(name, command):
    yield name
    yield from (
        f"{name} {flag}" for p in command.params for flag in p.opts + p.secondary_opts if flag[0] == "-"
    )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for sub in command.list_commands(context):
            yield from _commands(f"{name} {sub}", command.get_command(context, sub))


def _hooks(name, specs):
    for hook, spec in vars(specs).items():
        if hasattr(spec, "brelan_spec"):
            yield f"{name} hook {hook}"
            yield from (f"{name} hook {hook}({argument})" for argument in inspect.signature(spec).parameters)


def _game(library, name):
    game = library.game(name)
    yield from _hooks(name, game.hooks)
    yield from (f"{name} option {field.name}" for field in attrs.fields(options_class(game)))
    for kind, names in [("preset", game.presets), ("bot", game.bots), ("event", game.texts)]:
        yield from (f"{name} {kind} {each}" for each in names)
    for rule in library.installed(name):
        if rule.pack == "brelan":
            yield f"{name} rule {rule.name}"
            yield from (f"{name} rule {rule.name} {param}" for param in rule.params.get("properties", ()))


def _renderers():
    source = (FOLDER / "brelan.js").read_text()
    for names in re.findall(r"export \{(.*?)\}", source):
        yield from (f"renderer import {name}" for name in re.findall(r"\w+", names))
    for name, members in re.findall(r"@typedef \{object\} (\w+)(.*?)\*/", source, re.S):
        for member in re.findall(r"@property \{.*\} \[?(\w+)", members):
            yield f"renderer {name}.{member}"


def _words(schema, path="mao rule file"):
    """Each key of a rule file, and each value that is chosen from a list."""
    if isinstance(schema, list):
        for each in schema:
            yield from _words(each, path)
    elif isinstance(schema, dict):
        for value in [*schema.get("enum", ()), *([schema["const"]] if "const" in schema else ())]:
            yield f"{path} = {value}"
        for key, inner in schema.get("properties", {}).items():
            yield f"mao rule file {key}"
            yield from _words(inner, f"mao rule file {key}")
        yield from _words([schema.get(key) for key in ("items", "oneOf", "anyOf")], path)
        for key, inner in schema.get("$defs", {}).items():
            yield from _words(inner, f"mao rule file {key.removesuffix('-any')}")


def _metrics():
    names = re.findall(
        r"# TYPE (brelan_\w+)", Metrics().report(connections=0, tables=0, set_aside=0).decode()
    )
    return (f"metric {name}" for name in names if not name.endswith("_created"))


def surface():
    library = Library()
    games = distribution("brelan").entry_points.select(group="brelan.games").names
    return {
        *_python([library.game(name) for name in games]),
        *_protocol(),
        *_renderers(),
        *_metrics(),
        *_hooks("server", hookspecs),
        *_words(json.loads((ROOT / "docs" / "mao-rule.schema.json").read_text())),
        *_commands("command brelan", brelan),
        *(f"setting {field.name}" for field in attrs.fields(Settings)),
        *(f"setting limits.{field.name}" for field in attrs.fields(Limits)),
        *(line for name in games for line in _game(library, name)),
    }


def released():
    return set(FILE.read_text().splitlines())


if __name__ == "__main__":
    FILE.write_text("\n".join(sorted(surface() | released())) + "\n")
