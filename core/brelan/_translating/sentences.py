"""The sentences in a part's source: each `Text(en, fr)` in its Python, and each `t(en, fr)` in its pages."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from brelan._errors import Refused

_PAGES = (".js", ".mjs", ".html")
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$]|\\.|\$(?!\{))*`)"""
_CALL = re.compile(r"(?<![\w$])(?<![^.]\.)(?<!function )t\(")
_ARGUMENTS = re.compile(rf"\s*({_STRING})\s*(?:,\s*({_STRING})\s*)?[,)]")
_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|u(\w{4})|x(\w{2})|(.))")
_BLANK = re.compile(r"\{[^{}]*\}")


class Sentence(NamedTuple):
    english: str
    french: str
    file: str


class Found(NamedTuple):
    sentences: list[Sentence]
    unreadable: list[str]
    """The places where a sentence is built as the program runs, so that no catalogue can hold it."""


def sentences_in(source: Path) -> Found:
    """Raises `Refused` for a file that cannot be read."""
    found = Found([], [])
    for file in [source] if source.is_file() else sorted(source.rglob("*")):
        if file.suffix not in (".py", *_PAGES) or not file.is_file():
            continue
        name = file.name if file == source else file.relative_to(source).as_posix()
        try:
            calls = list(_in_python(file) if file.suffix == ".py" else _in_page(file))
        except (OSError, SyntaxError, ValueError) as error:
            raise Refused("bad_request", f"Cannot read {file}: {error}") from None
        for line, words in sorted(calls, key=lambda call: call[0]):
            if words is None:
                found.unreadable.append(f"{file}, line {line}")
            elif _needs_translating(*words):
                found.sentences.append(Sentence(*words, name))
    return found


def _needs_translating(english: str, french: str) -> bool:
    """Signs alone need it only if French has others, as it has for quotes."""
    has_letters = any(map(str.isalpha, _BLANK.sub("", english)))
    return has_letters or (english != "" and french not in ("", english))


def _in_python(file: Path) -> Iterator[tuple[int, tuple[str, str] | None]]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Call(func=ast.Name(id="Text") | ast.Attribute(attr="Text")):
                given = dict(zip(("en", "fr"), node.args, strict=False))
                given |= {keyword.arg or "": keyword.value for keyword in node.keywords}
                if any(map(_is_built, given.values())):
                    yield node.lineno, None
                elif (english := _literal(given.get("en"))) is not None:
                    yield node.lineno, (english, _literal(given.get("fr")) or "")
            case ast.Call(func=ast.Name(id="Illegal"), args=[ast.Constant(value=str(english))]):
                yield node.lineno, (english, "")


def _literal(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_built(node: ast.expr) -> bool:
    """A mere variable is not: it holds a name, or what a player typed."""
    match node:
        case ast.JoinedStr() | ast.BinOp():
            return True
        case ast.Call(func=ast.Attribute(value=ast.Constant(), attr="format" | "join")):
            return True
        case ast.IfExp():
            return any(_is_built(each) or _literal(each) for each in (node.body, node.orelse))
    return False


def _in_page(file: Path) -> Iterator[tuple[int, tuple[str, str] | None]]:
    source = file.read_text("utf-8")
    for call in _CALL.finditer(source):
        line = source.count("\n", 0, call.start()) + 1
        if given := _ARGUMENTS.match(source, call.end()):
            yield line, (_unquoted(given[1]), _unquoted(given[2] or '""'))
        else:
            yield line, None


def _unquoted(literal: str) -> str:
    """The value of a JavaScript string."""

    def character(escape: re.Match[str]) -> str:
        if code := escape[1] or escape[2] or escape[3]:
            return chr(int(code, 16))
        return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[4], escape[4])

    # JavaScript may write one character as two halves.
    return _ESCAPE.sub(character, literal[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16")
