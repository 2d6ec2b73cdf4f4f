"""A refusal for someone who has the form before them, and has never seen a file.

`check` names what is at fault by its key, in backquotes. Here each key gives way to the form's own title.
"""

import re

from brelan import Text
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.form import EACH_IF
from brelan_mao._builder.outcomes import OUTCOMES
from brelan_mao._builder.word import WHENS, WHOS, quoted

_KEY = re.compile(
    r"`(?:also\[(?P<case>\d+)\]\.)?(?:(?P<list>if|then|each_if)\[(?P<entry>\d+)\]\.?)?(?P<key>\w*)[\d\[\]]*`"
)
_QUOTED = re.compile(r"“([a-z]+)”|« ([a-z]+) »")
# A file's author is also told the word's title, and every `when` that would do.
_FOR_FILES = re.compile(r"(?<=`) \([“«][^)]*[”»]\)| ?: `when` (?:must be|doit être) [a-z /]+(?=\.$)")
_IN_CASE = Text("Case {n}: {refusal}", "Cas {n} : {refusal}")
_ENTRIES = {"if": Text("Condition {n}", "La condition {n}"), "then": Text("Outcome {n}", "L’effet {n}")}
_ENTRIES["each_if"] = _ENTRIES["if"]
_WORDS = {"if": CONDITIONS, "then": OUTCOMES, "each_if": CONDITIONS}
_TITLES = {
    **{
        key: extra.title
        for words in _WORDS.values()
        for word in words.values()
        for key, extra in word.extras.items()
    },
    **{key: word.title for words in _WORDS.values() for key, word in words.items()},
    "when": Text("When", "Quand"),
    "if": Text("If", "Si"),
    "then": Text("Then", "Alors"),
    "who": Text("Who", "Qui"),
    "except": Text("Except", "Sauf"),
    "each_if": EACH_IF,
    "also": Text("Another case", "Un autre cas"),
    "die": Text("the roll of a die", "le résultat d’un dé"),
}


def in_the_forms_words(refusal: Text) -> Text:
    """“`then[1].say` must be at least one word” becomes ““Say something” must be at least one word”."""
    told = refusal.reworded(_reworded(refusal, "en"), _reworded(refusal, "fr"))
    subject = _KEY.match(refusal.en)
    if subject is None or subject["case"] is None:
        return told
    return _IN_CASE.format(n=int(subject["case"]) + 1, refusal=told)


def _reworded(refusal: Text, language: str) -> str:
    def choice(found: re.Match[str]) -> str:
        title = (WHENS | WHOS).get(found[1] or found[2])
        return found[0] if title is None else quoted(title)[language]

    def key(found: re.Match[str]) -> str:
        if found["list"] and not found["key"]:
            return _ENTRIES[found["list"]].format(n=found["entry"])[language]
        word = _WORDS[found["list"]].get(found["key"]) if found["list"] else None
        title = _TITLES.get(found["key"]) if word is None else word.title
        return found[0] if title is None else quoted(title)[language]

    words = _FOR_FILES.sub("", refusal[language])
    subject = _KEY.match(words)
    if subject is not None and subject["key"] in ("when", "who", "except"):
        words = _QUOTED.sub(choice, words)
    return _KEY.sub(key, words)
