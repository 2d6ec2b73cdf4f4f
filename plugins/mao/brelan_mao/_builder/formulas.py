"""Whole-number arithmetic on the table's numbers, as in `players / 2 - 1`.

Python's parser reads a formula, and the tree is walked here: nothing is ever run as code. A formula is short
and has no loop, so its cost and its result are bounded.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from attrs import field, frozen

from brelan import Text
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.terms import OF_A_HAND, OF_A_PLAYER, OF_THE_TABLE, OWNERS
from brelan_mao._builder.values import Schema, Whole, as_whole, refuse, shown, wrong
from brelan_mao._builder.word import Thing, counted

MAX_FORMULA = 80
THE_PLAYERS = OWNERS["player"].whose
THEIR = Text("their", "de l’intéressé")
"""Whose `hand` it is in an outcome that happens to someone."""
_NAMES = (*OF_THE_TABLE, *OF_A_PLAYER)
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-"})
# Nothing else gets as far as the parser, which warns of a letter straight after a figure.
_PLAIN = re.compile(r"(?!.*[0-9]\.?[a-z_])[a-z0-9_ .,+\-*/%()]+")
_OPERATORS: dict[type, tuple[Callable[[int, int], int], Text | str]] = {
    ast.Add: (operator.add, "+"),
    ast.Sub: (operator.sub, "−"),
    ast.Mult: (operator.mul, "×"),
    ast.Div: (operator.floordiv, "÷"),
    ast.Mod: (operator.mod, Text("modulo", "modulo")),
}
_FUNCTIONS: dict[str, tuple[Callable[[int, int], int], Text]] = {
    "min": (min, Text("the lesser of {a} and {b}", "le moindre entre {a} et {b}")),
    "max": (max, Text("the greater of {a} and {b}", "le plus grand entre {a} et {b}")),
    "gap": (lambda a, b: abs(a - b), Text("the gap between {a} and {b}", "l’écart entre {a} et {b}")),
}
_HELD = Text(
    "{whose} number of cards whose rank is {rank}", "le nombre de cartes {whose} dont le rang vaut {rank}"
)
_EXPECTED = Text(
    'a number, or a formula of {n} characters at most such as "rank + 1"',
    'un nombre, ou une formule de {n} caractères au plus comme "rank + 1"',
).format(n=MAX_FORMULA)
_UNKNOWN = Text(
    "`{key}` names {name}, which is no known number.", "`{key}` nomme {name}, qui n’est pas un nombre connu."
)


@lru_cache(maxsize=1024)
def _parsed(written: str) -> ast.expr | None:
    plain = " ".join(written.lower().translate(_SIGNS).split())
    for name in (*_NAMES, *OWNERS):
        plain = plain.replace(name.replace("_", "-"), name)
    if len(plain) > MAX_FORMULA or not _PLAIN.fullmatch(plain):
        return None
    try:
        return ast.parse(plain.replace("color", "colour"), mode="eval").body
    except SyntaxError:
        return None


def _flaw(node: ast.expr) -> ast.expr | None:
    """The first part of a tree that a formula cannot have."""
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(value=int()):
            pass
        case ast.Name(id=name) if name in _NAMES:
            pass
        case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in OWNERS and name in OF_A_PLAYER:
            pass
        case ast.UnaryOp(op=ast.USub()):
            parts = [node.operand]
        case ast.BinOp() if type(node.op) in _OPERATORS:
            parts = [node.left, node.right]
        case ast.Call(func=ast.Name(id=name), args=[_, _]) if name in _FUNCTIONS and not node.keywords:
            parts = node.args
        case ast.Call(func=ast.Name(id="held"), args=[_]) if not node.keywords:
            parts = node.args
        case _:
            return node
    return next(filter(None, map(_flaw, parts)), None)


def is_formula(written: str) -> bool:
    tree = _parsed(written) if len(written) <= 2 * MAX_FORMULA else None
    return tree is not None and _flaw(tree) is None and len(ast.unparse(tree)) <= MAX_FORMULA


def read(written: object, key: str) -> str:
    """A formula in its one spelling. Raises `Illegal`."""
    tree = _parsed(written) if isinstance(written, str) and len(written) <= 2 * MAX_FORMULA else None
    if tree is not None and isinstance(flaw := _flaw(tree), ast.Name | ast.Attribute):
        name = ast.unparse(flaw)
        refuse(_UNKNOWN.format(key=key, name=shown(name)), name.rpartition(".")[2], _NAMES)
    if tree is None or not is_formula(str(written)):
        wrong(key, _EXPECTED, written)
    return ast.unparse(tree)


def _tree(formula: str) -> ast.expr:
    tree = _parsed(formula)
    assert tree is not None, "a formula is read before it is used"
    return tree


def names_in(formula: int | str) -> set[str]:
    if isinstance(formula, int):
        return set()
    return {node.id for node in ast.walk(_tree(formula)) if isinstance(node, ast.Name)}


def reads_own_hand(formula: int | str) -> bool:
    return not names_in(formula).isdisjoint({*OF_A_HAND, "held"})


def value_of(formula: int | str, moment: Moment, seat: int) -> int | None:
    """None if it names a number that has no value now, or divides by 0. `hand` and its like are `seat`'s."""
    return formula if isinstance(formula, int) else _value(_tree(formula), moment, seat)


def _value(node: Any, moment: Moment, seat: int) -> int | None:
    match node:
        case ast.Constant():
            return int(node.value)  # type: ignore[arg-type]
        case ast.Name():
            return (OF_THE_TABLE.get(node.id) or OF_A_PLAYER[node.id]).read(moment, seat)
        case ast.Attribute(value=ast.Name(id=owner)):
            owners = OWNERS[owner].seat(moment, seat)
            return None if owners is None else OF_A_PLAYER[node.attr].read(moment, owners)
        case ast.Call(args=[argument]):
            rank = _value(argument, moment, seat)
            return None if rank is None else sum(card.rank == rank for card in moment.hand(seat))
        case ast.UnaryOp():
            return _combined(operator.sub, 0, _value(node.operand, moment, seat))
        case ast.BinOp():
            left = _value(node.left, moment, seat)
            return _combined(_OPERATORS[type(node.op)][0], left, _value(node.right, moment, seat))
    first, second = (_value(argument, moment, seat) for argument in node.args)
    return _combined(_FUNCTIONS[node.func.id][0], first, second)


def _combined(combine: Callable[[int, int], int], a: int | None, b: int | None) -> int | None:
    try:
        return None if a is None or b is None else combine(a, b)
    except ZeroDivisionError:
        return None


def told(formula: int | str, whose: Text = THE_PLAYERS) -> Text:
    """A formula in words."""
    return Text(str(formula), str(formula)) if isinstance(formula, int) else _told(_tree(formula), whose)


def _told(node: Any, whose: Text) -> Text:
    match node:
        case ast.Constant():
            return Text(ast.unparse(node), ast.unparse(node))
        case ast.Name():
            return (OF_THE_TABLE.get(node.id) or OF_A_PLAYER[node.id]).title.format(whose=whose)
        case ast.Attribute(value=ast.Name(id=owner)):
            return OF_A_PLAYER[node.attr].title.format(whose=OWNERS[owner].whose)
        case ast.Call(args=[argument]):
            return _HELD.format(whose=whose, rank=_within(argument, whose, bare=False))
        case ast.UnaryOp():
            return Text("−{a}").format(a=_within(node.operand, whose, bare=False))
        case ast.BinOp():
            # Whatever is not read from left to right, or is a sum within a product, goes in brackets.
            bare = _is_sum(node) or not _is_sum(node.left)
            left = _within(node.left, whose, bare=bare)
            right = _within(node.right, whose, bare=False)
            return Text("{a} {sign} {b}").format(a=left, sign=_OPERATORS[type(node.op)][1], b=right)
    first, second = (_within(argument, whose, bare=False) for argument in node.args)
    return _FUNCTIONS[node.func.id][1].format(a=first, b=second)


def _is_sum(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _within(node: ast.expr, whose: Text, *, bare: bool) -> Text:
    words = _told(node, whose)
    return words if bare or not isinstance(node, ast.BinOp | ast.Call) else Text("({a})").format(a=words)


def so_many(amount: int | str, thing: Thing, whose: Text = THEIR) -> Text:
    """“2 cards”, or “as many cards as the card’s rank”."""
    if isinstance(amount, int):
        return counted(amount, thing)
    return Text("as many {things} as {n}", "autant de {things} que {n}").format(
        things=thing.several, n=told(amount, whose)
    )


def formula_schema(shared: Schema) -> Schema:
    """`terms` is an annotation of our own, with which a form offers keys to tap."""
    terms = [{"const": name, "title": told(name)} for name in _NAMES]
    terms += [{"const": name, "title": told(name)} for name in ("next.hand", "previous.hand", "held(1)")]
    shared["formula"] = {
        "title": Text("Worked out", "Calculé"),
        "description": Text(
            "Such as rank, hand, players / 2, counter + 1 or die",
            "Comme rank, hand, players / 2, counter + 1 ou die",
        ),
        "type": "string",
        "format": "formula",
        "minLength": 1,
        "maxLength": MAX_FORMULA,
        "terms": terms,
    }
    return {"$ref": "#/$defs/formula"}


@frozen
class Amount(Whole):
    """A number from `low` to `high`, or a formula, whose result is brought within `least` and `most`."""

    least: int = field(default=0, kw_only=True)
    most: int = field(default=13, kw_only=True)

    def read(self, value: object, key: str) -> Any:
        if isinstance(value, str) and as_whole(value) is None:
            value = read(value, key)
            if as_whole(value) is None:
                return value
        return super().read(value, key)

    def of(self, amount: int | str, moment: Moment, seat: int) -> int | None:
        number = value_of(amount, moment, seat)
        return None if number is None else max(self.least, min(self.most, number))

    def shape(self, shared: Schema) -> Schema:
        return {
            "anyOf": [
                {"title": Text("A number", "Un nombre"), **super().shape(shared)},
                formula_schema(shared),
            ]
        }
