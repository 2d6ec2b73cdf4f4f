"""Text with a style for each piece, and what makes it safe to print."""

import re
import unicodedata

Span = tuple[str, str]
"""A style of the palette, and words."""
Line = list[Span]

# Controls, line separators, lone surrogates and the marks that reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(words: str) -> str:
    """Everything that is printed goes through here: servers and players must not drive the terminal."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", words)


def unstyled(line: Line) -> str:
    return "".join(words for _, words in line)


def folded(words: str) -> str:
    """Words as they are compared: without letter case, accents, or the way in which they are joined."""
    letters = unicodedata.normalize("NFD", words.casefold().replace("œ", "oe").replace("’", "'"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.sub(r"_|(?<=\w)-", " ", bare).split())
