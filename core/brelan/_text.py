"""Words in each language, and what counts as plain text."""

import difflib
import re
from collections.abc import Iterable

from attrs import field, frozen

from brelan._catalogues import catalogue
from brelan._recipes import FILLED, JOINED, SENTENCE, Recipe, follow

# Controls, line separators, lone surrogates and the marks that reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@frozen
class Text:
    """Words in English and French. In an event, a view or an offer, each client gets its own language.

    A language pack translates it by its English. So write it with blanks, and fill those with `format`.
    """

    en: str
    fr: str = ""
    _recipe: Recipe | None = field(default=None, init=False, eq=False, repr=False)
    """No part of equality, so that a journal replays whether or not it was stored with recipes."""

    def __getitem__(self, language: str) -> str:
        if language == "en":
            return self.en
        if language == "fr":
            return self.fr or self.en
        try:
            return str(follow(recipe_of(self), catalogue(language)))
        except (LookupError, AttributeError, TypeError, ValueError, RecursionError):
            return self.en  # a blank such as `{card.rank}` needs more than a recipe keeps

    def format(self, **fields: object) -> "Text":
        """Fill in `{name}` in every language. A field may itself be a `Text`."""
        english = self.en
        in_english = fields
        in_french = fields.copy()
        recipe = [FILLED, self._recipe or english]
        for name, value in fields.items():
            if isinstance(value, Text):
                in_english[name] = value.en
                in_french[name] = value.fr or value.en
                kept = value._recipe or (SENTENCE, value.en, value.fr)
            else:
                kept = value if type(value) is str else _plain(value)
            if "{" + name in english:
                recipe += name, kept
        french = (self.fr or english).format_map(in_french)
        return with_recipe(english.format_map(in_english), french, tuple(recipe))

    def join(self, parts: Iterable["Text | str"]) -> "Text":
        """As `str.join`, in every language."""
        parts = list(parts)
        texts = [as_text(part) for part in parts]
        english = self.en.join(text.en for text in texts)
        french = self["fr"].join(text["fr"] for text in texts)
        recipes = (recipe_of(part) if isinstance(part, Text) else part for part in parts)
        return with_recipe(english, french, (JOINED, recipe_of(self), *recipes))

    def reworded(self, en: str, fr: str) -> "Text":
        """Other English and French, for what their grammar asks. Installed languages keep these words."""
        return with_recipe(en, fr, recipe_of(self))


def recipe_of(text: Text) -> Recipe:
    return text._recipe or (SENTENCE, text.en, text.fr)


def with_recipe(en: str, fr: str, recipe: Recipe | None) -> Text:
    text = Text(en, fr)
    object.__setattr__(text, "_recipe", recipe)
    return text


def _plain(value: object) -> Recipe:
    """A field as it can be stored."""
    if type(value) is float or (type(value) is int and abs(value) < 2**63):
        return value
    return str(value)


def as_text(words: Text | str) -> Text:
    return words if isinstance(words, Text) else Text(words)


def listed(words: Iterable[Text | str]) -> Text:
    """`Ana, Ben and Cleo`."""
    *others, last = list(words) or [""]
    if not others:
        return Text("").join([last])
    return _AND.format(others=Text(", ").join(others), last=last)


_AND = Text("{others} and {last}", "{others} et {last}")


def has_controls(words: str) -> bool:
    return _CONTROLS.search(words) is not None


def printable(words: str) -> str:
    """The same words, with whatever could drive a terminal spelt out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], words)


def quote(value: object) -> str:
    """Someone's input, short and harmless enough for an error message."""
    shown = printable(repr(value))
    return shown if len(shown) <= 60 else shown[:57] + "..."


def nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name[:60].lower(), list(known), n=1)), None)


def no_such(what: Text, name: str, known: Iterable[str]) -> Text:
    """Say that there is no such name, and which one was probably meant."""
    names = sorted(known)
    sentence = Text("There is no {what} {name}.", "Il n’y a pas de {what} {name}.").format(
        what=what, name=quote(name)
    )
    if (meant := nearest(name, names)) is not None:
        return Text("{sentence} Did you mean {meant}?", "{sentence} Vouliez-vous dire {meant} ?").format(
            sentence=sentence, meant=repr(meant)
        )
    if 0 < len(names) <= 12:
        return Text("{sentence} Choose from: {names}.", "{sentence} Choisissez parmi : {names}.").format(
            sentence=sentence, names=", ".join(names)
        )
    return sentence


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """As `no_such`, for a host or an author, who is told in English."""
    return no_such(Text(what), name, known).en


def words_fault(key: str, words: str, longest: int) -> Text | None:
    """What is wrong with a name or a line of chat, if anything is."""
    if not 0 < len(words) <= longest:
        return Text(
            "`{key}` must have 1 to {longest} characters, not {length}.",
            "`{key}` doit compter de 1 à {longest} caractères, et non {length}.",
        ).format(key=key, longest=longest, length=len(words))
    if has_controls(words):
        return Text(
            "`{key}` must hold no control character.", "`{key}` contient un caractère de contrôle."
        ).format(key=key)
    return None
