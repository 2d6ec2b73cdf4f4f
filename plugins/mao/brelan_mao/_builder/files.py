"""A built rule as a TOML file."""

import json
import re
import textwrap
import tomllib
from typing import Any

from brelan import Illegal, Text
from brelan_mao._builder.form import Data, check, clauses
from brelan_mao._builder.wording import sentence

MAX_FILE = 32_000
_WIDTH = 100
# Strings and comments are matched so as to be passed over.
_TRUTHS = re.compile(r"""("(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*)|(?i:\b(?:true|false)\b)""")
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_EXPECTED = Text(
    'Write `key = value`, with text in straight quotes: then = [{ say = "Ahoy" }]',
    'Écrivez `clé = valeur`, le texte entre guillemets droits : then = [{ say = "Ohé" }]',
)


def parse(source: str) -> Data:
    """The rule in a file's text. Raises `Illegal`, naming the line or the key at fault."""
    if len(source) > MAX_FILE:
        too_long = Text(
            "A rule file has {n} characters at most.", "Un fichier de règle a {n} caractères au plus."
        )
        raise Illegal(too_long.format(n=MAX_FILE))
    source = source.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    source = _TRUTHS.sub(lambda found: found[1] or found[0].lower(), source.replace("\xa0", " "))
    try:
        written = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        found = _PLACE.fullmatch(str(error))
        if found is None:
            raise Illegal(
                Text("This is not TOML. {how}", "Ce n’est pas du TOML. {how}").format(how=_EXPECTED)
            ) from None
        refusal = Text(
            "Line {line} is not TOML ({why}). {how}", "La ligne {line} n’est pas du TOML ({why}). {how}"
        )
        line = found[2] or source.rstrip().count("\n") + 1
        raise Illegal(refusal.format(line=line, why=found[1][:120], how=_EXPECTED)) from None
    return check(written)


def to_toml(data: object) -> str:
    """A file that `parse` reads back as the same rule. It opens with its sentence, in both languages."""
    told = sentence(data)
    lines = [f"# {line}" for words in (told.en, told.fr) for line in textwrap.wrap(words, _WIDTH - 2)]
    for number, clause in enumerate(clauses(check(data))):
        lines += ["", "[[also]]"] if number else [""]
        lines += [_line(key, value) for key, value in clause.items() if key != "also"]
    return "\n".join(lines) + "\n"


def _line(key: str, value: Any) -> str:
    line = f"{key} = {_value(value)}"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{key} = [", *(f"    {_value(part)}," for part in value), "]"])


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_value(each)}' for key, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    # A phrase holds no control character, so JSON writes it as TOML would.
    return json.dumps(value, ensure_ascii=False)
