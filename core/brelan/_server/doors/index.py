"""The page itself, told what it would otherwise have to ask: the installed languages, and the editions.

`/@edition/` in its addresses, and the entry `/games/` of its import map, are the blanks for those. A page
that has neither works too, and checks each of its files at every visit.
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from brelan._catalogues import packs
from brelan._server.doors.editions import NO_EDITION
from brelan._server.doors.files import Folder
from brelan._server.doors.responses import Response, reusable

_INLINE_SCRIPT = re.compile(rb'<script(?: type="importmap")?>(.*?)</script>', re.DOTALL)


def index(page: Folder, games: Mapping[str, Folder]) -> Response:
    """Call `look` on each folder first."""
    found = page.file("index.html")
    if found.status != 200:
        return found
    places = {"/games/": "/games/"} | {
        f"/games/{name}/": f"/games/{name}@{folder.edition.name}/"
        for name, folder in games.items()
        if folder.edition and folder.edition.name
    }
    edition = (page.edition or NO_EDITION).name
    return _filled_in(bytes(found.body), edition, json.dumps(places)[1:-1], " ".join(packs()))


@lru_cache(maxsize=1)
def _filled_in(page: bytes, edition: str, places: str, languages: str) -> Response:
    """Its own inline scripts are allowed by their hashes, and no others."""
    page = page.replace(b'"/games/": "/games/"', places.encode())
    if languages:
        page = page.replace(b"<html", f'<html data-languages="{escape(languages)}"'.encode(), 1)
    page = page.replace(b"/@edition/", f"/@{edition}/".encode())
    # A browser hashes a script after it has made every line end in a plain newline.
    scripts = _INLINE_SCRIPT.findall(page.replace(b"\r\n", b"\n"))
    hashes = [base64.b64encode(hashlib.sha256(script).digest()).decode() for script in scripts]
    return reusable(page, "text/html; charset=utf-8")._replace(
        scripts="".join(f" 'sha256-{each}'" for each in hashes)
    )
