"""A language pack's files: a `pyproject.toml`, and a folder with a catalogue for each part."""

import io
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from brelan._catalogues import BUILT_IN, LANGUAGES
from brelan._errors import Refused
from brelan._po import blanks_in, open_catalogue
from brelan._text import quote
from brelan._translating.sentences import Sentence

_LONGEST_LABEL = 3
"""In words. A longer phrase has one meaning, and needs no context."""
_HEADER = """\
# Write each translation between the quotes of `msgstr`, with the {blanks} of its `msgid`.
# An entry that is empty, or marked as fuzzy, is shown in English."""
_PROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "{distribution}"
version = "0.1.0"
description = "Brelan in {name}"

[project.entry-points."{group}"]
{language} = "{package}"

[tool.hatch.build.targets.wheel]
packages = ["{package}"]
"""


class Progress(NamedTuple):
    sentences: int
    waiting: int


def locale_of(language: str) -> Locale:
    """Raises `Refused` for a code that browsers would not know."""
    if language in BUILT_IN:
        raise Refused("bad_request", "English and French are in the source, and need no pack.")
    try:
        if re.fullmatch(r"[a-z]{2,3}(-[A-Za-z0-9]+)*", language):
            return Locale.parse(language, sep="-")
    except (UnknownLocaleError, ValueError):
        pass
    raise Refused("bad_request", f"{quote(language)} is no language code. Give one such as `es` or `pt-BR`.")


def distribution_for(language: str) -> str:
    """`brelan-spanish`."""
    name = locale_of(language).english_name or language
    return "-".join(["brelan", *re.findall(r"[a-z0-9]+", name.lower())])


def open_pack(folder: Path, language: str) -> Path:
    """The folder of a pack's catalogues. The pack is made if it is new."""
    project = folder / "pyproject.toml"
    if not project.exists():
        distribution = distribution_for(language)
        text = _PROJECT.format(
            distribution=distribution,
            name=locale_of(language).english_name,
            group=LANGUAGES,
            language=language,
            package=distribution.replace("-", "_"),
        )
        folder.mkdir(parents=True, exist_ok=True)
        project.write_text(text, "utf-8")
    try:
        package = tomllib.loads(project.read_text("utf-8-sig"))["project"]["entry-points"][LANGUAGES][
            language
        ]
        inner = Path(*package.split("."))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refused(
            "bad_request",
            f'{project} needs `{language} = "FOLDER"` under [project.entry-points."{LANGUAGES}"]. '
            "Add that, or choose another --into.",
        ) from None
    catalogues = (folder / "src" if (folder / "src").is_dir() else folder) / inner
    catalogues.mkdir(parents=True, exist_ok=True)
    return catalogues


def context_of(sentence: Sentence) -> str | None:
    """“Deal” is “Donne” or “Distribuer”, so a short phrase is told apart by its French."""
    is_label = len(sentence.english.split()) <= _LONGEST_LABEL and not blanks_in(sentence.english)
    return sentence.french or None if is_label or sentence.french == sentence.english else None


def update(file: Path, language: str, sentences: list[Sentence]) -> Progress:
    """Write a catalogue of these sentences. A translation that is no longer needed stays, as a comment.

    Raises `Unreadable` for a file that is there already and cannot be read, and leaves it as it is.
    """
    if file.exists():
        catalogue = open_catalogue(file)
    else:
        catalogue = Catalog(
            locale_of(language), header_comment=_HEADER, project="Brelan", version="1", fuzzy=False
        )
        catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    known = [
        message for message in (*catalogue, *catalogue.obsolete.values()) if message.id and message.string
    ]
    earlier = {(message.id, message.context): message for message in reversed(known)}
    by_english = {message.id: message for message in reversed(known)}
    for message in [message for message in catalogue if message.id]:
        catalogue.delete(message.id, message.context)
    files: dict[tuple[str, str | None], set[str]] = {}
    for sentence in sentences:
        files.setdefault((sentence.english, context_of(sentence)), set()).add(sentence.file)
    for (english, context), names in files.items():
        old = earlier.pop((english, context), None) or by_english.get(english) or Message(english)
        # A translation of the same English with another French may have another meaning.
        is_doubtful = old.fuzzy or (bool(old.string) and old.context not in (context, None))
        catalogue.add(
            english,
            old.string,
            locations=[(name, 0) for name in sorted(names)],
            flags=["fuzzy"] if is_doubtful else [],
            user_comments=old.user_comments,
            context=context,
        )
    catalogue.obsolete = {str(key): message for key, message in earlier.items()}
    catalogue.charset = "utf-8"
    written = io.BytesIO()
    write_po(written, catalogue, width=110, include_lineno=False)
    draft = file.with_suffix(".draft")
    draft.write_bytes(written.getvalue().rstrip() + b"\n")
    draft.replace(file)
    return Progress(len(files), sum(1 for each in catalogue if each.id and (each.fuzzy or not each.string)))
