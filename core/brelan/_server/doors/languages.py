"""An installed language's sentences, as the page gets them."""

import json
from functools import cache

import trio

from brelan._catalogues import catalogue, packs
from brelan._server.doors.responses import Response, plain, reusable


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
    return reusable(json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode(), "application/json")
