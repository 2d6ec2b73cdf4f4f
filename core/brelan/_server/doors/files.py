"""The files of the browser client, and of the games' renderers."""

import logging
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path

from brelan._errors import summary
from brelan._server.doors.editions import NO_EDITION, Edition, Stamp, edition_of
from brelan._server.doors.responses import Response, plain, reusable

logger = logging.getLogger("brelan")

# Only these are served, so that a renderer's folder does not give away its notes or its Python.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".ico": "image/vnd.microsoft.icon",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".aac": "audio/aac",
    ".flac": "audio/flac",
    ".m4a": "audio/mp4",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".otf": "font/otf",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def client_folder() -> Path | None:
    for entry in entry_points(group="brelan.web"):
        try:
            return Path(entry.load())
        except Exception as error:
            logger.warning("the browser client %r is broken: %s", entry.name, summary(error))
    return None


class Folder:
    """The files of the page, or of one renderer."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.edition: Edition | None = None
        """As it was at the last look, if there has been one."""

    def look(self) -> None:
        """It reads files, so call it in a thread."""
        self.edition = NO_EDITION if self._path is None else edition_of(self._path, _TYPES)

    def file(self, name: str, edition: str = "") -> Response:
        """Who asks for another edition than today's gets today's file, and may not keep it."""
        stamps = self._find(name)
        try:
            response = _read(stamps) if stamps else plain(404)
        except OSError:
            return plain(404)
        known = self.edition or NO_EDITION
        if stamps and edition == known.name and known.stamps.issuperset(stamps):
            return response._replace(lasting=True)
        return response

    def _find(self, name: str) -> tuple[Stamp, ...]:
        """`styles/a.css,b.css` is two sheets in one, which saves a browser a request.

        Only those that the page names are joined, or anyone could have us compress each order of them.
        """
        if stamp := self._stamp(name):
            return (stamp,)
        if "," not in name or f'/{name}"'.encode(errors="replace") not in bytes(self.file("index.html").body):
            return ()
        parent, slash, names = name.rpartition("/")
        sheets = [self._stamp(parent + slash + sheet) for sheet in names.split(",")]
        return () if None in sheets else tuple(filter(None, sheets))

    def _stamp(self, name: str) -> Stamp | None:
        """A file inside the folder, wherever dots and links may lead."""
        try:
            if self._path is not None:
                path = (self._path / name).resolve()
                if path.is_relative_to(self._path.resolve()) and path.suffix.lower() in _TYPES:
                    return Stamp.of(path)
        except (OSError, ValueError):
            pass
        return None


@lru_cache(maxsize=256)
def _read(stamps: tuple[Stamp, ...]) -> Response:
    """All who are being sent a file share one copy."""
    return reusable(
        b"".join(stamp.path.read_bytes() for stamp in stamps), _TYPES[stamps[0].path.suffix.lower()]
    )
