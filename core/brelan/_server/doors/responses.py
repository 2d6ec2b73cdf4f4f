"""A request and its response, and how that goes on the wire."""

import gzip
import hashlib
import re
from collections.abc import Mapping
from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple

import h11
import trio

from brelan._catalogues import best_language
from brelan._net.connection import Connection
from brelan._server.limits import Address

Headers = tuple[tuple[str, str], ...]
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_ALWAYS: Headers = (
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "no-referrer"),
)
_FOR_GOOD = "public, max-age=31536000, immutable"
_WORTH_COMPRESSING = range(256, 512 << 10)
_COMPRESSIBLE = re.compile(r"text/|application/(.*json|wasm)|image/svg")
_TAKES_GZIP = re.compile(r"(^|,)\s*gzip\s*(,|$|;\s*q=(1|0\.0*[1-9]))", re.IGNORECASE)
_RANGE = re.compile(r"bytes=([0-9]{1,12})-([0-9]{0,12})")
_CHUNK = 65536


class Request(NamedTuple):
    method: str
    path: str
    query: str
    headers: Mapping[str, str]
    """By their names in lower case."""
    address: Address
    """The visitor's, even behind a proxy."""

    def language(self, chosen: str) -> str:
        """The one that was chosen if the server has it, or else the browser's."""
        accepted = [each.partition(";")[0] for each in self.headers.get("accept-language", "").split(",")]
        return best_language([chosen, *accepted])


class Response(NamedTuple):
    status: int
    body: bytes | memoryview = b""
    kind: str = "text/plain; charset=utf-8"
    headers: Headers = ()
    tag: str | None = None
    scripts: str = ""
    """What the page may run besides our own files, as sources of a Content-Security-Policy."""
    gzipped: bytes | None = None
    lasting: bool = False
    """Whether a browser may keep it for good. If not, it asks at each use whether it has changed."""


def plain(status: int, words: str = "", headers: Headers = ()) -> Response:
    return Response(status, f"{words or HTTPStatus(status).phrase}\n".encode(), headers=headers)


def tagged(body: bytes, kind: str) -> Response:
    return Response(200, body, kind, tag=f'"{hashlib.sha256(body).hexdigest()[:16]}"')


def reusable(body: bytes, kind: str) -> Response:
    """One that is kept and sent many times, and so is worth compressing."""
    if len(body) in _WORTH_COMPRESSING and _COMPRESSIBLE.match(kind):
        return tagged(body, kind)._replace(gzipped=gzip.compress(body, 6, mtime=0))
    return tagged(body, kind)


def too_busy(why: str) -> Response:
    """A page that a browser asks for again by itself."""
    page = (
        '<!doctype html><meta name="viewport" content="width=device-width"><meta name="color-scheme" '
        'content="dark"><meta http-equiv="refresh" content="5"><title>Brelan</title>'
        "<h2>The server is busy. Trying again…</h2><h2 lang=fr>Le serveur est occupé. Nouvel essai…</h2>"
        f"<p>{why}</p>"
    )
    headers = (("Retry-After", "5"), ("Connection", "close"))
    return Response(429, page.encode(), "text/html; charset=utf-8", headers)


def as_asked(response: Response, asked: Mapping[str, str]) -> Response:
    """Nothing, if the browser has it already; a part, if it wants one, as Safari does of any sound."""
    if (tag := response.tag) is None:
        return response
    if (gzipped := response.gzipped) is not None:
        response = response._replace(headers=(("Vary", "Accept-Encoding"),))
        if "range" not in asked and _TAKES_GZIP.search(asked.get("accept-encoding", "")):
            headers = (*response.headers, ("Content-Encoding", "gzip"))
            response = response._replace(body=gzipped, headers=headers, tag=f'{tag[:-1]}-gzip"')
    # A proxy that compresses weakens the tag to W/"...", which still matches here (RFC 9110, 13.1.2).
    cached = [each.strip().removeprefix("W/") for each in asked.get("if-none-match", "").split(",")]
    if response.tag in cached or "*" in cached:
        return response._replace(status=304)
    wanted = _RANGE.fullmatch(asked.get("range", ""))
    if wanted is None or asked.get("if-range", response.tag) != response.tag:
        return response
    size = len(response.body)
    first = int(wanted[1])
    last = min(int(wanted[2] or size), size - 1)
    if first > last:
        return response
    part = (*response.headers, ("Content-Range", f"bytes {first}-{last}/{size}"))
    return response._replace(status=206, body=memoryview(response.body)[first : last + 1], headers=part)


async def send(
    connection: Connection, http: h11.Connection, response: Response, *, with_body: bool, patience: float
) -> None:
    """A large file goes a piece at a time, each with `patience` seconds, so a slow reader holds no copy."""
    headers = [
        ("Date", formatdate(usegmt=True)),
        ("Content-Type", response.kind),
        ("Content-Length", str(len(response.body))),
        ("Content-Security-Policy", f"{_POLICY}; script-src 'self' 'wasm-unsafe-eval'{response.scripts}"),
        ("Cache-Control", _FOR_GOOD if response.lasting else "no-cache"),
        *_ALWAYS,
        *response.headers,
    ]
    if response.tag is not None:
        headers.append(("ETag", response.tag))
    reason = HTTPStatus(response.status).phrase
    data = http.send(h11.Response(status_code=response.status, headers=headers, reason=reason))
    body = response.body if with_body and response.status != 304 else b""
    for start in range(0, len(body) or 1, _CHUNK):
        connection.send(data + http.send(h11.Data(bytes(body[start : start + _CHUNK]))))
        data = b""
        connection.scope.relative_deadline = patience
        await connection.flush()
        await trio.lowlevel.checkpoint()
    http.send(h11.EndOfMessage())
