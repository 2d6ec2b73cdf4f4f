"""The kinds of value that a built rule holds. Each reads what someone wrote, and has a schema."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from attrs import field, frozen

from brelan import Illegal, Text
from brelan_mao._facts import Speech
from brelan_mao._fields import UNPRINTABLE

Schema = dict[str, Any]
MAX_PHRASE = 60
IN_FRENCH = Text("In French, if it differs", "En français, si cela diffère")
BLANK = re.compile(r"\{([^{}]*)\}")
_WRONG = Text("`{key}` must be {expected}, not {value}.", "`{key}` doit être {expected}, et non {value}.")
_MEANT = Text("{refusal} Did you mean “{meant}”?", "{refusal} Vouliez-vous dire « {meant} » ?")


def shown(value: object) -> Text:
    """Someone's input, short and harmless enough for a refusal."""
    if isinstance(value, list | tuple):
        return Text("a list of {n}", "une liste de {n}").format(n=len(value))
    if isinstance(value, Mapping):
        return Text("a table of keys", "une table de clés")
    if isinstance(value, str):
        words = UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], value[:40]) + "…" * (len(value) > 40)
        return Text("“{it}”", "« {it} »").format(it=words)
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**12):
        return Text(str(value).lower(), str(value).lower())
    return Text("nothing", "rien") if value is None else Text("this value", "cette valeur")


def folded(word: str) -> str:
    """A word of the vocabulary, whatever its letter case, its separators or its spelling of “colour”."""
    plain = unicodedata.normalize("NFKC", word[:80]).casefold().replace("color", "colour")
    return "-".join(plain.replace("_", " ").replace("-", " ").split())


def refuse(refusal: Text, written: object = None, known: Iterable[str] = ()) -> NoReturn:
    meant = difflib.get_close_matches(folded(written), list(known), 1) if isinstance(written, str) else []
    raise Illegal(_MEANT.format(refusal=refusal, meant=meant[0]) if meant else refusal)


def wrong(key: str, expected: Text, value: object, known: Iterable[str] = ()) -> NoReturn:
    refuse(_WRONG.format(key=key, expected=expected, value=shown(value)), value, known)


def words_in(phrase: str) -> tuple[str, ...]:
    """The words that the table hears in a phrase."""
    return Speech(0, phrase).words


def as_whole(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,6}", value.strip()):
        return int(value)
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    return None


@frozen
class Value:
    """With a `default`, a value may be left out. With a `name`, the schema describes it once for all."""

    title: Text
    default: Any = field(default=None, kw_only=True)
    name: str = field(default="", kw_only=True)

    def read(self, value: object, key: str) -> Any:
        raise NotImplementedError

    def shape(self, shared: Schema) -> Schema:
        raise NotImplementedError

    def schema(self, shared: Schema) -> Schema:
        whole = {"title": self.title, **self.shape(shared)}
        if self.default is not None:
            whole["default"] = self.default
        if not self.name:
            return whole
        shared[self.name] = whole
        return {"$ref": f"#/$defs/{self.name}"}


@frozen
class Whole(Value):
    low: int
    high: int

    def read(self, value: object, key: str) -> Any:
        number = as_whole(value)
        if number is None or not self.low <= number <= self.high:
            expected = Text("a whole number from {low} to {high}", "un entier de {low} à {high}")
            wrong(key, expected.format(low=self.low, high=self.high), value)
        return number

    def shape(self, shared: Schema) -> Schema:
        return {"type": "integer", "minimum": self.low, "maximum": self.high}


@frozen
class Flag(Value):
    def read(self, value: object, key: str) -> bool:
        truth = {"true": True, "false": False}.get(folded(value)) if isinstance(value, str) else value
        if not isinstance(truth, bool):
            wrong(key, Text("true or false", "true ou false"), value)
        return truth

    def shape(self, shared: Schema) -> Schema:
        return {"type": "boolean"}


@frozen
class Yes(Flag):
    """The value of a word that needs none."""

    def read(self, value: object, key: str) -> bool:
        if value is not True and not (isinstance(value, str) and folded(value) == "true"):
            wrong(key, Text("true", "true"), value)
        return True

    def schema(self, shared: Schema) -> Schema:
        return {"const": True}


@frozen
class Choice(Value):
    titles: Mapping[str, Text]
    spellings: Mapping[str, str] = field(factory=dict, kw_only=True)
    number: Whole | None = field(default=None, kw_only=True)
    """A number that may stand in place of a choice."""

    def read(self, value: object, key: str) -> Any:
        number = as_whole(value)
        if self.number is not None and number is not None:
            return self.number.read(value, key)
        word = str(number) if number is not None and abs(number) < 100 else value
        word = folded(word) if isinstance(word, str) else ""
        word = self.spellings.get(word, word)
        if word not in self.titles:
            expected = Text("one of {all}", "parmi {all}").format(all=", ".join(self.titles))
            if self.number is not None:
                expected = Text("{all}, or a number", "{all}, ou un nombre").format(all=expected)
            wrong(key, expected, value, self.titles)
        return word

    def shape(self, shared: Schema) -> Schema:
        branches = [{"const": word, "title": title} for word, title in self.titles.items()]
        return {"oneOf": branches if self.number is None else [*branches, self.number.schema({})]}


@frozen
class Choices(Value):
    """One choice or several. They are kept once each, in the order in which they are offered."""

    each: Choice
    most: int = 0

    def read(self, value: object, key: str) -> list[str]:
        items = value if isinstance(value, list | tuple) else [value]
        most = self.most or len(self.each.titles)
        if not 0 < len(items) <= most:
            wrong(key, Text("a list of 1 to {n}", "une liste de 1 à {n}").format(n=most), value)
        chosen = {self.each.read(item, key) for item in items}
        return [word for word in self.each.titles if word in chosen]

    def shape(self, shared: Schema) -> Schema:
        most = self.most or len(self.each.titles)
        return {"type": "array", "items": self.each.shape(shared), "minItems": 1, "maxItems": most}


@frozen
class Phrase(Value):
    def read(self, value: object, key: str) -> str:
        value = str(value) if type(value) is int and abs(value) < 10**12 else value
        phrase = unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else ""
        if not isinstance(value, str) or len(phrase) > MAX_PHRASE:
            expected = Text("text of {n} characters at most", "un texte de {n} caractères au plus")
            wrong(key, expected.format(n=MAX_PHRASE), value)
        if UNPRINTABLE.search(value.strip()):
            wrong(key, Text("one line of plain text", "une seule ligne de texte"), value)
        if not words_in(phrase) and (phrase or self.default is None):
            wrong(key, Text("at least one word", "au moins un mot"), value)
        return phrase

    def shape(self, shared: Schema) -> Schema:
        shape: Schema = {"type": "string", "maxLength": MAX_PHRASE}
        return shape if self.default is not None else shape | {"minLength": 1}


@frozen
class Phrases(Value):
    """A list of phrases, in the order written."""

    each: Phrase
    most: int
    fewest: int = field(default=0, kw_only=True)

    def read(self, value: object, key: str) -> list[str]:
        items = value if isinstance(value, list | tuple) else [value]
        if not self.fewest <= len(items) <= self.most:
            expected = Text("a list of {a} to {b} phrases", "une liste de {a} à {b} formules")
            wrong(key, expected.format(a=self.fewest, b=self.most), value)
        return [self.each.read(item, f"{key}[{number}]") for number, item in enumerate(items, 1)]

    def shape(self, shared: Schema) -> Schema:
        return {
            "type": "array",
            "items": self.each.shape(shared),
            "minItems": self.fewest,
            "maxItems": self.most,
        }
