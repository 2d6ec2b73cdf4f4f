"""The languages that are installed, and their translations.

A language pack has an entry point that is named for its language, and names a folder of `.po` files. None of
its code is run. Packs are looked for once, and a language's files are read when it is first asked for.
"""

import importlib.util
import logging
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from brelan._po import Reading, Translation, Unreadable, read_catalogue

logger = logging.getLogger("brelan")

LANGUAGES = "brelan.languages"
BUILT_IN = ("en", "fr")


class Catalogue:
    """All the translations into one language. Of two for the same sentence, the first counts."""

    def __init__(self, translations: Iterable[Translation]) -> None:
        self.translations = list(translations)
        self._by_both = {(each.english, each.french): each.words for each in reversed(self.translations)}
        self._by_english = {each.english: each.words for each in reversed(self.translations)}

    def template(self, english: str) -> str:
        return self._by_english.get(english, english)

    def sentence(self, english: str, french: str) -> str:
        if (words := self._by_both.get((english, french))) is not None:
            return words
        # A name, or a line that a player typed, has no French of its own, and is no sentence of ours.
        return english if french in ("", english) else self.template(english)


_NO_CATALOGUE = Catalogue(())


@cache
def packs() -> Mapping[str, list[str]]:
    """The folders of each language. Several packs may serve one, as when a game brings its own."""
    found: dict[str, list[str]] = {}
    for point in sorted(entry_points(group=LANGUAGES), key=lambda point: (point.name, point.value)):
        if point.name not in BUILT_IN:
            found.setdefault(point.name, []).append(point.value)
    return found


def languages() -> list[str]:
    return [*BUILT_IN, *packs()]


def best_language(wanted: Iterable[str]) -> str:
    """The first that is here, or else English. `es-MX` is content with `es`."""
    here = {language.lower(): language for language in languages()}
    for each in wanted:
        tag = each.strip().lower()
        if found := here.get(tag) or here.get(tag.partition("-")[0]):
            return found
    return "en"


def _files_of(target: str) -> list[Path]:
    """A pack's catalogues. Raises `Unreadable` if it has none."""
    package, *inner = target.strip().split(".")
    try:
        spec = importlib.util.find_spec(package)
    except (ImportError, ValueError):
        spec = None
    folders = (spec and spec.submodule_search_locations) or ()
    if files := sorted({file for folder in folders for file in Path(folder, *inner).glob("*.po")}):
        return files
    raise Unreadable(f"The entry point names {target!r}, which is no folder of .po files.")


def catalogue(language: str) -> Catalogue:
    """It is empty for a language that is not installed."""
    return _read(language) if language in packs() else _NO_CATALOGUE


@cache
def _read(language: str) -> Catalogue:
    reading = read_packs(packs()[language])
    for fault in reading.faults:
        logger.warning("language %r falls back to English: %s", language, fault)
    return Catalogue(reading.translations)


def read_packs(targets: Iterable[str]) -> Reading:
    """All the files that these entry points name. A broken one costs only its own sentences."""
    faults = []
    files = []
    for target in targets:
        try:
            files += _files_of(target)
        except Unreadable as error:
            faults.append(str(error))
    translations = []
    waiting = 0
    for file in files:
        try:
            reading = read_catalogue(file)
        except Unreadable as error:
            faults.append(str(error))
        else:
            translations += reading.translations
            faults += reading.faults
            waiting += reading.waiting
    return Reading(translations, faults, waiting)
