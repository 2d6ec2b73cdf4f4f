"""The installed languages, as the page gets them. With none, the page is sent as it is."""

import json
from functools import cache, lru_cache
from html import escape

import trio

from brelan._catalogues import catalogue, packs
from brelan._server.doors.responses import Response, plain, tagged


def offered_in(index: Response) -> Response:
    """The page, with the languages on its `html` element, so that it need not ask for them."""
    if not packs() or index.status != 200:
        return index
    return _naming(bytes(index.body), " ".join(packs()), index.kind)._replace(scripts=index.scripts)


@lru_cache(maxsize=1)
def _naming(page: bytes, languages: str, kind: str) -> Response:
    return tagged(page.replace(b"<html", f'<html data-languages="{escape(languages)}"'.encode(), 1), kind)


async def page_words(name: str) -> Response:
    """`es.json`: the translations that the page and the renderers need."""
    language = name.removesuffix(".json")
    if language == name or language not in packs():
        return plain(404)
    return await trio.to_thread.run_sync(_words, language)


@cache
def _words(language: str) -> Response:
    """Each is under its English. A second meaning is under its French too, as gettext joins the two."""
    words: dict[str, str] = {}
    for each in catalogue(language).translations:
        if each.in_page and words.setdefault(each.english, each.words) != each.words and each.french:
            words.setdefault(f"{each.french}\x04{each.english}", each.words)
    return tagged(json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode(), "application/json")
