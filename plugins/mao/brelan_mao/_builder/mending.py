"""A rule as people write it, put in the order and the spelling that `check` reads.

Only what has one plain meaning is mended. The rest is left as it was, for `check` to name.
Besides other spellings (spellings.py), it takes a choice by its title in the form, a rank's name in `held`,
and a case's key that TOML has put under the last `[[then]]`, as long as the outcomes agree on it.
"""

import re
from collections.abc import Mapping
from typing import Any

from brelan import Illegal, Text
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.form import CHOICES, CLAUSE_KEYS, Data, check
from brelan_mao._builder.outcomes import OUTCOMES, PERSONAL
from brelan_mao._builder.spellings import card_named, key_among, several, value_for
from brelan_mao._builder.values import shown
from brelan_mao._builder.word import Word

Table = dict[Any, Any]
_VOCABULARIES = {"if": CONDITIONS, "then": OUTCOMES, "each_if": CONDITIONS}
_BUT = re.compile(r" (?:but|except|sauf) ", re.IGNORECASE)
_TWICE = Text("`{key}` is given twice.", "`{key}` figure deux fois.")
_WHOSE = Text(
    "`who` goes for a whole case, not for one of its outcomes. Write it above `then`, and put what happens "
    "to someone else under `[[also]]`.",
    "`who` vaut pour tout un cas, et non pour un seul de ses effets. Écrivez-le avant `then`, et mettez sous "
    "`[[also]]` ce qui arrive à quelqu’un d’autre.",
)
_NO_CARD = Text(
    '{value} is no card. Write one as "QH", "Q♥" or "queen of hearts".',
    '{value} n’est pas une carte. Écrivez par exemple "QH", "D♥" ou "dame de cœur".',
)
_CARD_ALONE = Text(
    "`card` stands for a `rank` and a `suit`, so it cannot go with `not` or a hand. Test those two.",
    "`card` résume un `rank` et un `suit` : il ne va ni avec `not` ni avec une main. Testez ces deux-là.",
)
_CARDS_APART = Text(
    "These cards share neither rank nor suit: give each a case of its own, under `[[also]]`.",
    "Ces cartes n’ont ni rang ni enseigne en commun : donnez à chacune son cas, sous `[[also]]`.",
)


def read(written: object) -> Data:
    """The rule in its one spelling. Raises `Illegal`. What `check` takes unmended is never touched."""
    try:
        return check(written)
    except Illegal:
        if not isinstance(written, Mapping):
            raise
    rule = _clause(written, (*CLAUSE_KEYS, "also"))
    if "also" in rule and (cases := _tables(rule["also"])) is not None:
        rule["also"] = [_clause(case, CLAUSE_KEYS) for case in cases]
    return check(rule)


def _tables(written: object) -> list[Mapping[Any, Any]] | None:
    entries: list[Any] = list(written) if isinstance(written, list | tuple) else [written]
    return entries if all(isinstance(entry, Mapping) for entry in entries) else None


def _rekeyed(written: Mapping[Any, Any], known: tuple[str, ...]) -> Table:
    table: Table = {}
    for key, value in written.items():
        _put(table, key_among(key, known), value)
    return table


def _put(table: Table, key: object, value: object) -> None:
    if key in table:
        raise Illegal(_TWICE.format(key=key))
    table[key] = value


def _clause(written: Mapping[Any, Any], known: tuple[str, ...]) -> Table:
    clause = _rekeyed(written, known)
    _gather_strays(clause)
    if isinstance(who := clause.get("who"), str) and len(halves := _BUT.split(who)) == 2:
        clause["who"] = halves[0]
        _put(clause, "except", halves[1])
    for key, kind in CHOICES.items():
        if key in clause:
            clause[key] = value_for(kind, clause[key])
    for key, vocabulary in _VOCABULARIES.items():
        if (entries := _tables(clause.get(key))) is not None:
            parts = [_parts(entry, vocabulary) for entry in entries]
            # Conditions hold in any order. Those that were split off go last, so that a refusal counts
            # entries as the file does.
            if vocabulary is CONDITIONS:
                parts = [each[:1] for each in parts] + [each[1:] for each in parts]
            clause[key] = [part for each in parts for part in each]
    return clause


def _keys_of(vocabulary: Mapping[str, Word]) -> tuple[str, ...]:
    return (*vocabulary, *(extra for word in vocabulary.values() for extra in word.extras))


def _gather_strays(clause: Table) -> None:
    """In TOML, a key that comes after `[[if]]` or `[[then]]` falls into that entry. Take it out again."""
    for key in (*_VOCABULARIES, "if"):  # `if` may itself have come out of `then`
        if (entries := _tables(clause.get(key))) is None:
            continue
        own = _keys_of(_VOCABULARIES[key])
        strays = tuple(each for each in CLAUSE_KEYS if each not in own)
        clause[key] = [_rekeyed(entry, (*own, *strays)) for entry in entries]
        if key == "then" and "who" in strays:
            _gather_who(clause)
        for entry in clause[key]:
            for stray in strays:
                if stray in entry:
                    _put(clause, stray, entry.pop(stray))


def _gather_who(clause: Table) -> None:
    """The outcomes that happen to someone must agree on who that is."""
    entries = clause["then"]
    if not any("who" in entry for entry in entries):
        return
    usual = clause.get("who", "player")
    concerned = [entry for entry in entries if "who" in entry or not PERSONAL.isdisjoint(entry)]
    first, *others = (value_for(CHOICES["who"], entry.pop("who", usual)) for entry in concerned)
    if (
        any(other != first for other in others)
        or value_for(CHOICES["who"], clause.get("who", first)) != first
    ):
        raise Illegal(_WHOSE)
    clause["who"] = first


def _parts(entry: Mapping[Any, Any], vocabulary: Mapping[str, Word]) -> list[Table]:
    """An entry with several words, or with a whole card, becomes one entry for each word."""
    entry = _with_cards_split(entry) if vocabulary is CONDITIONS else dict(entry)
    words = [vocabulary[key] for key in entry if key in vocabulary]
    words = [word for word in words if not any(word.key in other.extras for other in words)]
    extras = [key for key in entry if all(key != word.key for word in words)]
    owners = {key: [word for word in words if key in word.extras] for key in extras}
    # Of the extras that several words could take, only `of` is plainly meant for all of them.
    plain = all(len(owning) == 1 or (owning and key == "of") for key, owning in owners.items())
    if not words or (len(words) > 1 and not plain):
        return [entry]
    parts = [_respelt(entry, word) for word in words]
    return [parts[0] | {key: entry[key] for key in extras if not owners[key]}, *parts[1:]]


def _respelt(entry: Table, word: Word) -> Table:
    kinds = {word.key: word.value, **word.extras}
    part = {key: value_for(kind, entry[key]) for key, kind in kinds.items() if key in entry}
    if word.key in ("count_as", "new_card") and (card := card_named(entry[word.key])):
        part[word.key] = list(card)
    return part


def _with_cards_split(written: Mapping[Any, Any]) -> Table:
    entry = _rekeyed(written, (*_keys_of(CONDITIONS), "card"))
    if "card" not in entry and card_named(entry.get("rank")):
        entry["card"] = entry.pop("rank")
    if "card" not in entry:
        return entry
    names = several(entry.pop("card"))
    whole = {card for name in names if (card := card_named(name))}
    if not whole:
        return _partly_named(entry, names)
    if strange := [name for name in names if card_named(name) is None]:
        raise Illegal(_NO_CARD.format(value=shown(strange[0])))
    ranks = sorted({rank for rank, _ in whole})
    suits = sorted({suit for _, suit in whole})
    if len(whole) < len(ranks) * len(suits):
        raise Illegal(_CARDS_APART)
    of = value_for(CONDITIONS["rank"].extras["of"], entry.get("of"))
    if entry.get("not") or str(of).lower() == "hand":
        raise Illegal(_CARD_ALONE)
    entry.pop("not", None)
    _put(entry, "rank", ranks)
    _put(entry, "suit", suits)
    return entry


def _partly_named(entry: Table, names: list[object]) -> Table:
    """`card = "dame"` gives a rank, and `card = "red"` a suit."""
    for key in ("rank", "suit"):
        kind = CONDITIONS[key].value
        try:
            chosen = kind.read(value_for(kind, names), key)
        except Illegal:
            continue
        _put(entry, key, chosen)
        return entry
    raise Illegal(_NO_CARD.format(value=shown(names[0] if names else None)))
