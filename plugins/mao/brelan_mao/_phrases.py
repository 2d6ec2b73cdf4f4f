"""Finding phrases in a line of speech.

A phrase is found where a run of whole words has its letters, whatever the case, accents, punctuation and
spacing. A long phrase may have one typo, but never one that turns it into another rank's phrase.
A loose reading also allows what a speaker adds without thinking: an article, a possessive or a plural. It
also takes any figure spelt out.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from brelan import Text
from brelan_mao._numerals import NUMBER_WORDS, spelt_out

MAX_PHRASES = 500
_TYPO_FROM = 10
_EDGE = 4
_MOST_TYPOS_TRIED = 1000
_MOST_LOOSE_TRIED = 200
"""For one line and one list of phrases. Past these, a phrase is found only as it is written.

They bound what a line costs, whatever the list. Ten cards' names, against all 52, stay under both.
"""
_MOST_FILLERS = 4
_WORD = re.compile(r"\d+|[^\W\d_]+|[\u2600-\u27bf\U0001f000-\U0001faff]")
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ʼ": "'"})
_RANK_WORDS = {
    "en": "ace two three four five six seven eight nine ten jack queen king",
    "fr": "as deux trois quatre cinq six sept huit neuf dix valet dame roi",
}
_SPELT = {
    language: {str(rank): word for rank, word in enumerate(words.split(), 1)}
    for language, words in _RANK_WORDS.items()
}
_FIGURES = {language: {word: rank for rank, word in spelt.items()} for language, spelt in _SPELT.items()}
_DETERMINERS = frozenset(
    {"the", "my", "your", "his", "her", "our", "their", "le", "la", "les", "l", "mon", "ma", "mes", "ton",
     "ta", "tes", "son", "sa", "ses", "votre", "vos"}
)  # fmt: skip
"""These may be added to a phrase, left out of it, or put for one another."""
_FILLERS = _DETERMINERS | {"a", "an", "un", "une"}
"""These may be added. The last four may be a count, so a phrase that has one keeps it."""
_PLURAL_FROM = 4
_RANKS = frozenset(word for figures in _FIGURES.values() for word in figures)


class Listen:
    """Have `phrase_heard` called when one of these phrases is said without being owed."""

    __slots__ = ("_hash", "_phrases")

    def __init__(self, *phrases: Text | str) -> None:
        texts = tuple(Text(phrase) if isinstance(phrase, str) else phrase for phrase in phrases)
        if not all(isinstance(t, Text) and isinstance(t.en, str) and isinstance(t.fr, str) for t in texts):
            raise TypeError("`Listen` takes phrases, each a string or a `Text`")
        if len(texts) > MAX_PHRASES:
            raise ValueError(f"`Listen` takes at most {MAX_PHRASES} phrases")
        self._phrases = texts
        self._hash = hash(texts)

    @property
    def phrases(self) -> tuple[Text, ...]:
        return self._phrases

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Listen) and self._phrases == other._phrases

    def __repr__(self) -> str:
        return f"Listen{self._phrases!r}"


class Spot(NamedTuple):
    """A run of words, and what it can be: each reading is the index of a `Listen` and of its phrase."""

    start: int
    end: int
    readings: tuple[tuple[int, int], ...]


class _Spelling(NamedTuple):
    letters: str
    ranks: frozenset[str]
    phrase: int


class _Index(NamedTuple):
    exact: dict[str, int]
    by_edge: dict[tuple[str, int], list[_Spelling]]
    """One typo leaves either the first or the last letters whole, and changes the length by one at most."""
    longest: int
    by_first_word: dict[str, list[tuple[tuple[str, ...], int]]]
    """The words that a loose reading must have, and their phrase."""


@lru_cache(maxsize=2048)
def words_of(line: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", line.casefold().translate(_LIGATURES)).casefold()
    return tuple(_WORD.findall("".join(c for c in plain if not unicodedata.combining(c))))


def spellings(words: str) -> set[str]:
    """The runs of letters that are heard as these words, in either language."""
    said = words_of(words)
    swaps = [{}, *_SPELT.values(), *_FIGURES.values()]
    return {"".join(swap.get(word, word) for word in said) for swap in swaps}


def is_number(word: str) -> bool:
    """Whether a word of `words_of` is a number: in figures, or spelt out."""
    return word.isdigit() or word in NUMBER_WORDS


def _ranks(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for word in words if word in _RANKS or word.isdigit())


def _with_plurals(word: str) -> tuple[str, ...]:
    return (word, f"{word}s", f"{word}x") if len(word) >= _PLURAL_FROM else (word,)


@lru_cache(maxsize=1024)
def _index(listen: Listen, language: str) -> _Index:
    exact: dict[str, int] = {}
    by_edge: dict[tuple[str, int], list[_Spelling]] = {}
    by_first_word: dict[str, list[tuple[tuple[str, ...], int]]] = {}
    for number, phrase in enumerate(listen.phrases):
        for tongue in _SPELT if language == "both" else (language,):
            words = words_of(phrase[tongue])
            forms = [words, *(tuple(swap[tongue].get(w, w) for w in words) for swap in (_SPELT, _FIGURES))]
            forgiving = max(len("".join(form)) for form in forms) >= _TYPO_FROM
            for form in dict.fromkeys([*forms, *spelt_out(words, tongue)]):
                if needed := (*(word for word in form[:-1] if word not in _DETERMINERS), *form[-1:]):
                    for first in _with_plurals(needed[0]):
                        by_first_word.setdefault(first, []).append((needed, number))
            for form in dict.fromkeys(forms):
                exact.setdefault(letters := "".join(form), number)
                for edge in {letters[:_EDGE], letters[-_EDGE:]} if forgiving else ():
                    spelling = _Spelling(letters, _ranks(form), number)
                    for length in range(len(letters) - 1, len(letters) + 2):
                        by_edge.setdefault((edge, length), []).append(spelling)
    return _Index(exact, by_edge, max(map(len, exact), default=0), by_first_word)


def _one_typo(said: str, meant: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    if abs(len(said) - len(meant)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(said, meant, strict=False)) if a != b), None)
    if same is None:
        return True
    a = said[same:]
    b = meant[same:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[1::-1] == b[:2] and a[2:] == b[2:])


def _same_ranks(said: frozenset[str], meant: frozenset[str]) -> bool:
    """A rank in words may be misspelt, but a figure cannot be dropped: "of spades" is not "8 of spades"."""
    return said <= meant and not any(rank.isdigit() for rank in meant - said)


def _runs(words: tuple[str, ...], index: _Index) -> Iterator[tuple[int, int, bool, int]]:
    """Each run of words that is a phrase: its start and end, whether it has a typo, and the phrase."""
    tried = 0
    for start in range(len(words)):
        letters = ""
        for end in range(start + 1, len(words) + 1):
            letters += words[end - 1]
            if len(letters) > index.longest + 1:
                break
            if letters in index.exact:
                yield start, end, False, index.exact[letters]
            elif tried < _MOST_TYPOS_TRIED:
                alike = index.by_edge.get((letters[:_EDGE], len(letters)), [])
                for near in alike + index.by_edge.get((letters[-_EDGE:], len(letters)), []):
                    tried += 1
                    if _one_typo(letters, near.letters) and _same_ranks(_ranks(words[start:end]), near.ranks):
                        yield start, end, True, near.phrase
                        break


def _loose_runs(words: tuple[str, ...], index: _Index) -> Iterator[tuple[int, int, bool, int]]:
    """As `_runs`, for the phrases that are there but for a filler or a plural. That counts as a typo."""
    begun = (
        (start, *each) for start, first in enumerate(words) for each in index.by_first_word.get(first, ())
    )
    for start, needed, phrase in islice(begun, _MOST_LOOSE_TRIED):
        found = 1
        end = start + 1
        while found < len(needed) and end < len(words) and end - start - found <= _MOST_FILLERS:
            if words[end] in _with_plurals(needed[found]):
                found += 1
            elif words[end] not in _FILLERS:
                break
            end += 1
        if found == len(needed):
            yield start, end, True, phrase


def _with_article(spot: Spot, words: tuple[str, ...], free: set[int]) -> Spot:
    """Take in the filler just before a phrase, if nothing else has: "la dame de pique"."""
    before = spot.start - 1
    if before not in free or words[before] not in _FILLERS:
        return spot
    free.remove(before)
    return spot._replace(start=before)


@lru_cache(maxsize=4096)
def find(
    line: str, listens: tuple[Listen, ...], language: str, loose: bool = True
) -> tuple[tuple[Spot, ...], tuple[str, ...]]:
    """The phrases of a line in the order said, and the words left over. The longest phrases go first."""
    words = words_of(line)
    found: dict[tuple[int, bool, int, int], list[tuple[int, int]]] = {}
    for number, listen in enumerate(listens):
        index = _index(listen, language)
        runs = {run[:2]: run for run in _loose_runs(words, index)} if loose else {}
        runs |= {run[:2]: run for run in _runs(words, index)}
        for start, end, typo, phrase in runs.values():
            # A typo counts for a letter less, so that no phrase swallows a short word beside it.
            length = sum(map(len, words[start:end])) - typo
            found.setdefault((-length, typo, start, end), []).append((number, phrase))
    free = set(range(len(words)))
    spots = []
    for (_, _, start, end), readings in sorted(found.items()):
        if free.issuperset(range(start, end)):
            free.difference_update(range(start, end))
            spots.append(Spot(start, end, tuple(readings)))
    if loose:
        spots = [_with_article(spot, words, free) for spot in spots]
    return tuple(sorted(spots)), tuple(words[place] for place in sorted(free))


@lru_cache(maxsize=1024)
def as_spoken(en: str, fr: str) -> Text:
    """A phrase that no language pack translates, since a table hears only English and French."""
    return Text("{phrase}").format(phrase=en).reworded(en, fr)


def contains(line: str, phrases: tuple[Text | str, ...], language: str = "both") -> bool:
    return bool(find(line, (Listen(*phrases),), language)[0])
