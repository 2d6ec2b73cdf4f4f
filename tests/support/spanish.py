"""docs/examples/brelan-spanish, and small packs, laid where a server finds them."""

import json
import re

from brelan._po import read_catalogue
from tests.support.server import EXAMPLES, lay_pack

FOLDER = EXAMPLES / "brelan-spanish"
CATALOGUES = FOLDER / "brelan_spanish"


def lay_language(site, files, language="es", name="brelan_spanish"):
    """`files` is {part: the text of its catalogue}."""
    files = {f"{name}/{part}.po": text for part, text in files.items()}
    lay_pack(site, name, "1.0", {"brelan.languages": {language: name}}, files)
    return site


def lay_spanish(site):
    return lay_language(site, {file.stem: file.read_text() for file in CATALOGUES.glob("*.po")})


def po(translations):
    """A catalogue. A key is the English, or (French, English)."""
    lines = []
    for key, words in translations.items():
        *context, english = key if isinstance(key, tuple) else (key,)
        for keyword, text in [
            *(("msgctxt", each) for each in context),
            ("msgid", english),
            ("msgstr", words),
        ]:
            lines.append(f"{keyword} {json.dumps(text, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def words_in(text):
    """A command's flag, such as `--host`, is no word."""
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"--\w+", " ", text.lower())))


def spanish_words(*parts):
    """Every word of these parts' translations, but for their blanks and the protocol's names."""
    translations = (each.words for part in parts for each in read_catalogue(CATALOGUES / f"{part}.po")[0])
    return words_in(re.sub(r"\{[^}]*\}|`[^`]*`", " ", " ".join(translations)))
