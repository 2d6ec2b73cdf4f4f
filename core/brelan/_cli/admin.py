"""What the commands that talk to a running server share."""

import json
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from brelan._config.folder import DataFolder
from brelan._errors import Refused
from brelan._packing import pack, unpack
from brelan._protocol.frames import Frames, frame
from brelan._protocol.requests import PROTOCOL
from brelan._text import printable

F = TypeVar("F", bound=Callable[..., Any])
_DEFAULT_PORT = 7852
_PATIENCE = 120
_SLOW_TRIES = 10
_THIS_MACHINE = ("127.0.0.1", "::1", "0.0.0.0", "::")

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    envvar="BRELAN_DATA",
    metavar="DIR",
    help="The data folder, if not the usual one.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def server_options(command: F) -> F:
    for option in (
        click.option("--password", envvar="BRELAN_PASSWORD", help="The server's password, if it has one."),
        click.option(
            "--token", envvar="BRELAN_TOKEN", help="The admin token, or for one table its host token."
        ),
        click.option(
            "--server", metavar="URL", help="tcp://HOST:PORT or tls://HOST:PORT, if not the local one."
        ),
        data_option,
    ):
        command = option(command)
    return command


class Unreachable(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("unavailable", message)


class Admin:
    """A connection that asks one thing at a time."""

    def __init__(self, sock: socket.socket, token: str | None) -> None:
        self._socket, self.token = sock, token
        self._frames = Frames(1 << 26)

    def ask(self, kind: str, **fields: object) -> dict[str, Any]:
        request = {"type": kind, "id": 1} | {
            name: value for name, value in fields.items() if value is not None
        }
        try:
            self._socket.sendall(frame(pack(request)))
            while (body := self._frames.take()) is None:
                if not (chunk := self._socket.recv(65536)):
                    raise Unreachable("The server closed the connection.")
                if chunk.startswith(b"HTTP/"):
                    raise Unreachable("That is a web port. Give the server's tcp:// or tls:// address.")
                self._frames.feed(chunk)
        except (OSError, UnicodeError, OverflowError) as error:
            raise Unreachable(f"The request could not be made: {error}.") from None
        reply: dict[str, Any] = unpack(body)
        if reply["type"] == "error":
            raise Refused(reply["code"], reply["message"])
        return reply

    def insist(self, kind: str, **fields: object) -> dict[str, Any]:
        """As `ask`, for one of many pages: it slows down when it is told to."""
        for _ in range(_SLOW_TRIES):
            try:
                return self.ask(kind, **fields)
            except Refused as refusal:
                if refusal.code != "rate_limited":
                    raise
                time.sleep(0.5)
        return self.ask(kind, **fields)


def _parts(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url if "://" in url else f"tcp://{url}")
    if parts.scheme not in ("tcp", "tls") or not parts.hostname:
        raise ValueError("give tcp://HOST:PORT or tls://HOST:PORT")
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORT


def _place(url: str) -> tuple[str, int]:
    _, host, port = _parts(url)
    return "localhost" if host in _THIS_MACHINE else host, port


def _open(url: str, own_certificate: str | None) -> socket.socket:
    scheme, host, port = _parts(url)
    sock = socket.create_connection((host, port), timeout=10)
    if scheme == "tls":
        context = ssl.create_default_context(cafile=own_certificate)
        if own_certificate:
            # On its own machine the server goes by no public name, but we hold the very certificate.
            context.check_hostname = False
            context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        sock = context.wrap_socket(sock, server_hostname=host)
    sock.settimeout(_PATIENCE)
    return sock


@contextmanager
def connect(
    data: Path | None, server: str | None, token: str | None, password: str | None, language: str = "en"
) -> Iterator[Admin]:
    folder = DataFolder(data)
    local, _, certificate = (folder.read(folder.address) or "").partition("\n")
    if not server and not local and (data or not token):
        raise Unreachable(f"No server is running on {folder.path}. Start one, or give --data or --server.")
    url = server or local or f"tcp://127.0.0.1:{_DEFAULT_PORT}"
    try:
        # The admin token goes to the folder's own server only.
        own = bool(local) and _place(url) == _place(local)
        admin_token = folder.read(folder.admin_token) if own else None
        sock = _open(url, certificate if own and certificate else None)
    except (OSError, ValueError) as error:
        raise Unreachable(f"Cannot reach {url}: {getattr(error, 'strerror', None) or error}.") from None
    with sock:
        admin = Admin(sock, token or admin_token)
        admin.ask(
            "hello", protocol=PROTOCOL, name="brelan", language=language, password=password or admin_token
        )
        yield admin


def name_and_value(written: str) -> tuple[str, object]:
    name, equals, value = written.partition("=")
    if not equals:
        raise click.BadParameter(f"write NAME=VALUE, not {written!r}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def print_rows(heads: Sequence[str], rows: Sequence[Sequence[object]], if_none: str) -> None:
    """Columns of plain text. The last is never cut, so that a pipe gets all of it."""
    if not rows:
        click.echo(if_none)
        return
    cells = [list(heads), *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(len(row[column]) for row in cells) for column in range(len(heads))]
    for number, row in enumerate(cells):
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        click.secho(line, bold=number == 0)
