"""Reading a gettext catalogue: the translations that can be used, and what is wrong with the others."""

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel.messages import Catalog

_BRACES = re.compile(r"\{+[^{}]*\}+|[{}]")
# Babel takes the first and last characters of a line for its quotes, whatever they are.
_SOUND_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d+\])?)[ \t]+)?"([^"\\]|\\.)*")?')


class Unreadable(Exception):
    """A file is no catalogue. The message names the file, and says what to mend."""


class Translation(NamedTuple):
    english: str
    french: str
    """The entry's context, which tells apart two meanings of one short English phrase. It may be empty."""
    words: str
    in_page: bool


class Reading(NamedTuple):
    translations: list[Translation]
    faults: list[str]
    """One for each entry that cannot be used, with its file and line."""
    waiting: int
    """How many entries are empty, or marked as fuzzy."""


def blanks_in(sentence: str) -> set[str]:
    """Each blank as it is written, braces and all. A stray brace counts as one."""
    return set(_BRACES.findall(sentence))


def open_catalogue(file: Path) -> "Catalog":
    """Raises `Unreadable`."""
    from babel.messages.pofile import read_po  # a server with no language pack never loads it

    try:
        lines = [line.strip() for line in file.read_text("utf-8-sig").split("\n")]
    except OSError as error:
        raise Unreadable(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Unreadable(f"{file} is not UTF-8. Save it as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        if not _SOUND_LINE.fullmatch(line):
            raise Unreadable(
                f'{file}, line {number}: write `msgid "…"` or `msgstr "…"`, with straight quotes around the '
                'words, and \\" for a quote inside them.'
            )
    try:
        return read_po(io.StringIO("\n".join(lines)), abort_invalid=True)
    except Exception as error:
        raise Unreadable(f"{file} is not a gettext catalogue: {error}") from None


def read_catalogue(file: Path) -> Reading:
    """Raises `Unreadable`."""
    translations = []
    faults = []
    waiting = 0
    for message in open_catalogue(file):
        english, words = message.id, message.string
        if not english:
            continue  # the header
        if not isinstance(english, str) or not isinstance(words, str | None):
            faults.append(f"{file}, line {message.lineno}: give the singular and the plural an entry each.")
        elif not words or not words.strip() or message.fuzzy:
            waiting += 1
        elif fault := _wrong_blanks(english, words):
            faults.append(f"{file}, line {message.lineno}: the translation of {english!r} {fault}.")
        else:
            sources = [source for source, _ in message.locations]
            in_page = not sources or not all(source.endswith(".py") for source in sources)
            translations.append(Translation(english, message.context or "", words, in_page))
    return Reading(translations, faults, waiting)


def _wrong_blanks(english: str, words: str) -> str:
    """It must have the English's blanks and no others, so it reaches nothing that the English does not."""
    wanted = blanks_in(english)
    given = blanks_in(words)
    faults = []
    if strange := sorted(given - wanted):
        faults.append(f"has {', '.join(strange)}, which the English has not")
    if missing := sorted(wanted - given):
        faults.append(f"lacks {', '.join(missing)}")
    return ", and ".join(faults)
