"""A rule file, from its bytes to its text. Every way of loading one comes through here."""

import codecs
import re
import unicodedata
from pathlib import Path

from brelan._errors import Refused
from brelan._text import Text

SUFFIXES = (".toml", ".txt")
"""Notepad adds the second, even after the first."""
MAX_BYTES = 32 * 1024
_LONGEST_NAME = 64
# UTF-32's mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# The starts of .docx and .odt, .doc, .rtf and .pdf.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")
# Any bytes can be read as Windows' "ANSI". These are what English and French give when they really are.
_WESTERN = re.compile(r"[\x00-\x7f\xa0àâäæçèéêëîïôöùûüÿœÀÂÄÆÇÈÉÊËÎÏÔÖÙÛÜŒ«»‘’“”…–—€£°]*")
_A_DOCUMENT = Text(
    "This is a word processor’s document. Save it as plain text.",
    "Ceci est un document de traitement de texte. Enregistrez-le en texte brut.",
)
_UNKNOWN_ENCODING = Text(
    "Line {line} has letters in an encoding that cannot be told. Save the file as UTF-8.",
    "La ligne {line} a des lettres dans un encodage inconnu. Enregistrez le fichier en UTF-8.",
)
_TOO_LONG = Text(
    "This file is too long for a rule: the most is {most} bytes.",
    "Ce fichier est trop long pour une règle : {most} octets au plus.",
).format(most=MAX_BYTES)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows' Western encoding. Raises `Refused`."""
    if data.startswith(_DOCUMENTS):
        raise Refused("bad_request", _A_DOCUMENT)
    encoding = _unicode_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        text = data.decode("cp1252", "replace")
        # A file that is partly UTF-8 fails this too, and so is not read as something else.
        if encoding != "utf-8-sig" or not _WESTERN.fullmatch(text):
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise Refused("bad_request", _UNKNOWN_ENCODING.format(line=line)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside its first letter.
    if data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data[:1] == b"\0" else "utf-8-sig"


def read(path: Path) -> str:
    """The text of a file on this machine. Raises `Refused`, naming it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        renamed = path.with_name(f"{path.name}.txt")
        hint = (
            f" There is a {renamed.name}."
            if isinstance(error, FileNotFoundError) and renamed.exists()
            else ""
        )
        raise Refused("bad_request", f"Cannot read {path}: {error.strerror}.{hint}") from None
    try:
        if len(data) > MAX_BYTES and not data.startswith(_DOCUMENTS):
            raise Refused("bad_request", _TOO_LONG)
        return decode(data)
    except Refused as refusal:
        raise Refused("bad_request", f"{path}: {refusal}") from None


def is_meant(argument: str) -> bool:
    """Whether a command's argument stands for a file, and not for the name of a rule."""
    path = Path(argument)
    if path.name != argument or path.suffix.lower() in SUFFIXES:
        return True
    return bool(path.suffix) and len(argument) <= _LONGEST_NAME and path.is_file()


def name_of(path: Path) -> str:
    """The name under which a file's rule is loaded: "l’écho (1).toml.txt" gives "l-écho-1"."""
    stem = re.sub(r"(?i)\.toml$", "", unicodedata.normalize("NFC", path.stem))
    name = re.sub(r" *[^\w .-]+ *", "-", stem)
    if name != stem:
        name = name.strip("-")
    return name.lstrip(" .-")[:_LONGEST_NAME] or "rule"
