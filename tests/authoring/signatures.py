"""docs/signatures.md, which `python -m tests.authoring.signatures` makes from the source."""

import ast
import importlib
import inspect
import subprocess
import sys

from brelan._game.parts import Part
from tests.support.server import ROOT

PAGE = ROOT / "docs" / "signatures.md"
OPENING = """# Signatures

Every name that a plugin imports from `brelan`, with its types. [The API](api.md) says what each is for, and
[the SDK](sdk.md) has a page of its own.

Five names below are shorthand, and cannot be imported. `Cards` is one card or an iterable of them.
`Duties` is an iterable of `Duty` or None. `Direction` is a pair of whole numbers. `Code` is one of the
protocol's [error codes](protocol.md#errors). `Part` is the base class of the kit's values.
"""
MODULES = ["brelan", "brelan.kit", "brelan.cards", "brelan.server", "brelan.testing"]
_MADE_BY_THE_CORE = {"Chance", "Clocks", "Rules", "Table", "Turn"}
_PUBLIC_DUNDERS = {"__init__", "__contains__", "__getitem__", "__iter__", "__len__", "__setitem__"}


def _name(node):
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _definition(module, name):
    """The statement that defines a name, wherever the module imports it from."""
    for node in ast.parse(inspect.getsource(importlib.import_module(module))).body:
        if _name(node) == name:
            return node
        if isinstance(node, ast.ImportFrom) and name in [each.name for each in node.names]:
            return _definition(node.module, name)
    raise LookupError(name)


def _function(node, indent=""):
    marks = [f"{indent}@{ast.unparse(mark)}" for mark in node.decorator_list if isinstance(mark, ast.Name)]
    return [*marks, f"{indent}def {node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}: ..."]


def _field(name, annotation, default=None):
    is_short = isinstance(default, ast.Constant | ast.Tuple | ast.Dict) and len(ast.unparse(default)) < 20
    value = "" if default is None else f" = {ast.unparse(default) if is_short else '...'}"
    return f"    {name}: {ast.unparse(annotation)}{value}"


def _set_in_init(init):
    """The attributes that `__init__` sets, each with its own annotation or with that of its argument."""
    given = {argument.arg: argument.annotation for argument in init.args.args + init.args.kwonlyargs}
    for node in ast.walk(init):
        match node:
            case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                yield name, annotation
            case ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Name(argument)) if argument in given:
                yield name, given[argument]


def _class(node, cls):
    bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
    fields, methods = [], []
    for member in node.body:
        name = _name(member)
        if name == "__init__":
            fields += [_field(*each) for each in _set_in_init(member) if not each[0].startswith("_")]
        if name.startswith("_") and name not in _PUBLIC_DUNDERS:
            continue
        if issubclass(cls, Part) and name in vars(Part):  # only the core calls these
            continue
        if isinstance(member, ast.AnnAssign):
            fields.append(_field(name, member.annotation, member.value))
        elif isinstance(member, ast.FunctionDef) and (
            name != "__init__" or node.name not in _MADE_BY_THE_CORE
        ):
            methods += _function(member, "    ")
    return ["", f"class {node.name}{bases}:", *fields, *methods]


def _value(node, value):
    if isinstance(node, ast.AnnAssign):
        return f"{_name(node)}: {ast.unparse(node.annotation)}"
    if isinstance(node.value, ast.Subscript):  # a type's other name
        return ast.unparse(node)
    kind = f"tuple[{type(value[0]).__name__}, ...]" if isinstance(value, tuple) else type(value).__name__
    return f"{_name(node)}: {kind}"


def stub(module):
    values, functions, classes = [], [], []
    imported = importlib.import_module(module)
    for name in sorted(imported.__all__):
        node = _definition(module, name)
        if isinstance(node, ast.ClassDef):
            classes += _class(node, getattr(imported, name))
        elif isinstance(node, ast.FunctionDef):
            functions += _function(node)
        else:
            values.append(_value(node, getattr(imported, name)))
    source = "\n".join([*values, *functions, *classes])
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "api.pyi"]
    return subprocess.run(
        ruff, input=source, capture_output=True, text=True, cwd=ROOT, check=True
    ).stdout.strip()


def page_as_it_should_be():
    return OPENING + "".join(f"\n## {module}\n\n```pyi\n{stub(module)}\n```\n" for module in MODULES)


if __name__ == "__main__":
    PAGE.write_text(page_as_it_should_be(), "utf-8")
