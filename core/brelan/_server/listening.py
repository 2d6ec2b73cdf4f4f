"""Opening ports, and letting connections in."""

import logging
import socket
import ssl
from collections.abc import Awaitable, Callable

import trio

from brelan._errors import Refused
from brelan._server.hall import Hall
from brelan._server.limits import Address
from brelan._server.wire import TlsWire, Wire, tune

logger = logging.getLogger("brelan")

_MOST_TURNED_AWAY = 24
_TURN_AWAY_SECONDS = 2
Converse = Callable[[Wire, Address, Refused | None], Awaitable[None]]


def listen(host: str, port: int, flag: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, backlog=4096, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise Refused(
            "unavailable", f"Cannot listen on {host}:{port}: {reason}. See --host and {flag}."
        ) from None
    listener.setblocking(False)
    return listener


def url(scheme: str, host: str, listener: socket.socket) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"


def tls_context(certificate: str | None, key: str | None) -> ssl.SSLContext | None:
    if certificate is None and key is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    if certificate is None:
        raise Refused("bad_request", "--tls-key needs --tls-cert.")
    try:
        context.load_cert_chain(certificate, key, password="")
    except OSError as error:
        raise Refused(
            "bad_request", f"Cannot use the certificate {certificate} with its key: {error}."
        ) from None
    return context


async def accept(
    hall: Hall,
    listener: socket.socket,
    converse: Converse,
    tls: ssl.SSLContext | None,
    is_proxy: Callable[[str], bool] = lambda host: False,
) -> None:
    doorman, limits = hall.doorman, hall.settings.limits

    async def attend(wire: Wire, address: Address, refusal: Refused | None) -> None:
        try:
            with wire.scope:
                wire.scope.relative_deadline = _TURN_AWAY_SECONDS if refusal else limits.hello_seconds
                await converse(wire, address, refusal)
        except Exception:
            logger.exception("a connection from %s failed", address.name)
        finally:
            wire.close()
            hall.metrics.dropped += wire.overflowed
            doorman.connections -= 1
            address.connections -= 1
            doorman.turning_away -= refusal is not None

    while True:
        await trio.lowlevel.wait_readable(listener)
        try:
            sock, (host, *_) = listener.accept()
        except BlockingIOError:
            continue
        except OSError as error:
            hall.complain("accept", f"cannot accept a connection: {error.strerror}")
            await trio.sleep(0.1)
            continue
        address = doorman.address(host)
        refusal = doorman.no_room(None if is_proxy(host) else address)
        try:
            if refusal and doorman.turning_away >= _MOST_TURNED_AWAY:
                raise ConnectionRefusedError
            tune(sock, limits.dead_seconds)
            most = limits.queued_bytes
            wire = TlsWire(sock, hall.nursery, most, tls) if tls else Wire(sock, hall.nursery, most)
        except OSError:
            sock.close()
            continue
        doorman.connections += 1
        address.connections += 1
        doorman.turning_away += refusal is not None
        hall.nursery.start_soon(attend, wire, address, refusal)
