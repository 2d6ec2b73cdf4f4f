"""The shape of a built rule: checking data against it, and its JSON Schema.

Checked data is kept in journals and in hosts' files. Words and keys may be added, but whatever `check` has
accepted must stay accepted, with the same meaning and the same defaults.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from brelan import Text
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.groups import grouped
from brelan_mao._builder.naming import NAMED
from brelan_mao._builder.outcomes import OUTCOMES
from brelan_mao._builder.sense import check_entry, check_sense, check_whole, misfit
from brelan_mao._builder.values import Choice, Schema, Whole, folded, refuse, shown, wrong
from brelan_mao._builder.word import WHENS, WHOS, Part, Word

Data = dict[str, Any]
MAX_CONDITIONS = 6
MAX_OUTCOMES = 4
MAX_ALSO = 5
# At a full table each outcome can be twelve effects, and a hook may return 256.
MAX_IN_ALL = 16
_WHEN = Choice(Text("When", "Quand"), WHENS, name="when")
_SEATS_ON = Whole(
    Text("so many seats on (or back: −)", "tant de places plus loin (ou avant : −)"), -11, 11, default=2
)
_WHO = Choice(Text("Who", "Qui"), WHOS, number=_SEATS_ON, default="player", name="who")
_NOT_SPARED = ("everyone", *NAMED)
_EXCEPT = Choice(
    Text("Except", "Sauf"),
    {"nobody": Text("nobody", "personne")}
    | {who: title for who, title in WHOS.items() if who not in _NOT_SPARED},
    number=_SEATS_ON,
    default="nobody",
    name="except",
)
CHOICES = {"when": _WHEN, "who": _WHO, "except": _EXCEPT}
CLAUSE_KEYS = ("when", "if", "then", "who", "except", "each_if")
EACH_IF = Text("Each of them only if", "Chacun d’eux seulement si")
_FEW = 10
"""A refusal lists this many keys at most. More would hide what it has to say."""
_UNKNOWN = Text("{place} has no key {key}.", "{place} n’a pas de clé {key}.")
_ITS_KEYS = Text("{refusal} Its keys are: {keys}.", "{refusal} Ses clés sont : {keys}.")


def check(data: object) -> Data:
    """The rule in its one spelling, with the defaults left out. Raises `Illegal`, naming the key at fault."""
    written = _keys(data, "", (*CLAUSE_KEYS, "also"))
    rule = _clause(written, "")
    also = [
        _clause(_keys(clause, key, CLAUSE_KEYS), f"{key}.")
        for key, clause in _entries(written.get("also", []), "also", 0, MAX_ALSO)
    ]
    if sum(len(clause["then"]) for clause in (rule, *also)) > MAX_IN_ALL:
        misfit(
            "then",
            Text(
                "can have {most} entries in the whole rule",
                "a droit à {most} entrées dans toute la règle",
            ).format(most=MAX_IN_ALL),
        )
    check_whole([rule, *also])
    return rule | {"also": also} if also else rule


def clauses(rule: Data) -> list[Data]:
    return [rule, *rule.get("also", ())]


def _place(key: str) -> Text:
    return Text("`{key}`").format(key=key) if key else Text("A rule", "Une règle")


def _some_of(keys: Iterable[str]) -> str:
    """The vocabularies have their most usual words first."""
    keys = list(keys)
    return ", ".join(keys[:_FEW]) + "…" * (len(keys) > _FEW)


def _keys(table: object, key: str, known: tuple[str, ...]) -> dict[str, object]:
    if not isinstance(table, Mapping):
        expected = Text("a table with keys among {all}", "une table aux clés parmi {all}")
        wrong(key or "rule", expected.format(all=_some_of(known)), table)
    found: dict[str, object] = {}
    for written, value in table.items():
        name = (
            folded(written).replace("-", "_").replace("penalize", "penalise") if type(written) is str else ""
        )
        if name not in known:
            refusal = _UNKNOWN.format(place=_place(key), key=shown(written))
            if len(known) <= _FEW:
                refusal = _ITS_KEYS.format(refusal=refusal, keys=", ".join(known))
            refuse(refusal, written, known)
        if name in found:
            misfit(f"{key}.{name}".lstrip("."), Text("is given twice", "figure deux fois"))
        found[name] = value
    return found


def _entries(value: object, key: str, fewest: int, most: int) -> list[tuple[str, object]]:
    entries = [value] if isinstance(value, Mapping) else value
    if not isinstance(entries, list | tuple) or not fewest <= len(entries) <= most:
        expected = Text(
            "a list of {a} to {b} entries in braces", "une liste de {a} à {b} entrées entre accolades"
        )
        wrong(key, expected.format(a=fewest, b=most), value)
    return [(f"{key}[{number}]", entry) for number, entry in enumerate(entries, 1)]


def _part(entry: object, key: str, vocabulary: Mapping[str, Word], when: str) -> Part:
    extras = dict.fromkeys(extra for word in vocabulary.values() for extra in word.extras)
    written = _keys(entry, key, (*vocabulary, *extras))
    words = [name for name in written if name in vocabulary]
    if not words:
        misfit(
            key,
            Text("needs one of: {keys}", "demande une clé parmi : {keys}").format(keys=_some_of(vocabulary)),
        )
    if len(words) > 1:
        misfit(
            key,
            Text(
                "holds both `{first}` and `{second}`: give each an entry of its own, in its own braces",
                "contient à la fois `{first}` et `{second}` : donnez à chacun son entrée, entre accolades",
            ).format(first=words[0], second=words[1]),
        )
    word = vocabulary[words[0]]
    _keys(written, key, (word.key, *word.extras))
    if when not in word.whens:
        advice = Text(": choose another occasion", " : choisissez une autre occasion")
        if len(word.whens) <= _FEW:
            advice = Text(": `when` must be {all}", " : `when` doit être {all}").format(
                all=" / ".join(word.whens)
            )
        misfit(
            f"{key}.{word.key}",
            Text(
                "(“{title}”) does not go with “when {when}”{advice}",
                "(« {title} ») ne va pas avec « quand {when} »{advice}",
            ).format(title=word.title, when=WHENS[when], advice=advice),
        )
    part = {word.key: word.value.read(written[word.key], f"{key}.{word.key}")}
    for name, extra in word.extras.items():
        needed = name in written or extra.default is None
        if needed and (value := extra.read(written.get(name), f"{key}.{name}")) != extra.default:
            part[name] = value
    check_entry(word, part, key)
    return part


def _clause(written: dict[str, object], at: str) -> Data:
    when = _WHEN.read(written.get("when"), f"{at}when")
    conditions = _entries(written.get("if", []), f"{at}if", 0, MAX_CONDITIONS)
    clause = {"when": when, "if": [_part(entry, key, CONDITIONS, when) for key, entry in conditions]}
    outcomes = _entries(written.get("then"), f"{at}then", 1, MAX_OUTCOMES)
    clause["then"] = [_part(entry, key, OUTCOMES, when) for key, entry in outcomes]
    clause["who"] = _WHO.read(written.get("who", _WHO.default), f"{at}who")
    clause["except"] = _EXCEPT.read(written.get("except", _EXCEPT.default), f"{at}except")
    filters = _entries(written.get("each_if", []), f"{at}each_if", 0, MAX_CONDITIONS)
    clause["each_if"] = [_part(entry, key, CONDITIONS, when) for key, entry in filters]
    check_sense(clause, at)
    usual = {"who": _WHO.default, "except": _EXCEPT.default}
    return {key: value for key, value in clause.items() if value != usual.get(key, [])}


def _schema() -> Schema:
    shared: Schema = {}

    def record(properties: Schema, *required: str) -> Schema:
        return {
            "type": "object",
            "properties": properties,
            "required": [*required],
            "additionalProperties": False,
        }

    def branch(word: Word) -> Schema:
        values = {word.key: word.value, **word.extras}
        required = [key for key, value in values.items() if value.default is None]
        whole = {"title": word.title, **record({k: v.schema(shared) for k, v in values.items()}, *required)}
        # An annotation of our own, with which a form offers only the words that go with `when`.
        return whole if len(word.whens) == len(WHENS) else whole | {"whens": list(word.whens)}

    def entries(key: str, title: Text, vocabulary: Mapping[str, Word], fewest: int, most: int) -> Schema:
        items = {"oneOf": [branch(word) for word in vocabulary.values()]}
        shared[key] = {"title": title, "type": "array", "items": items, "minItems": fewest, "maxItems": most}
        shared[key]["groups"] = grouped(key, vocabulary)
        return {"$ref": f"#/$defs/{key}"}

    clause = {
        "when": _WHEN.schema(shared),
        "if": entries("if", Text("If", "Si"), CONDITIONS, 0, MAX_CONDITIONS),
        "then": entries("then", Text("Then", "Alors"), OUTCOMES, 1, MAX_OUTCOMES),
        "who": _WHO.schema(shared),
        "except": _EXCEPT.schema(shared),
        "each_if": {"$ref": "#/$defs/if", "title": EACH_IF},
    }
    another = {"title": Text("Another case", "Un autre cas"), **record(clause, "when", "then")}
    also = {"title": Text("Also", "De plus"), "type": "array", "items": another, "maxItems": MAX_ALSO}
    whole = record(clause | {"also": also}, "when", "then")
    return {"title": Text("A rule of Mao", "Une règle de Mao"), **whole, "$defs": shared}


SCHEMA = _schema()
