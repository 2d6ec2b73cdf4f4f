"""Starting the server, and stopping it."""

import gc
import logging
import os
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from functools import partial

import trio

from brelan._errors import Overrun, Refused
from brelan._plugins.library import GAMES, Library
from brelan._server import tcp, upkeep
from brelan._server.folder import DataFolder
from brelan._server.hall import Hall
from brelan._server.listening import accept, listen, tls_context, url
from brelan._server.relay import watch_holders
from brelan._server.settings import Settings
from brelan._server.switchboard import Switchboard
from brelan._server.tokens import hashed
from brelan._server.web import Web
from brelan._store.sqlite import open_sqlite
from brelan._store.store import Store
from brelan._watchdog import Watchdog, time_limit

logger = logging.getLogger("brelan")

_IMPORT_SECONDS = 10
_STOP_SECONDS = 20
_WILDCARDS = ("", "0.0.0.0", "::")


def load_games(library: Library) -> None:
    """Import each game and its own rules. What fails is left in `library.broken`."""
    for name in library.entries[GAMES]:
        try:
            with time_limit(_IMPORT_SECONDS):
                library.installed(name)
                library.presets(name)
        except (Refused, Overrun):
            continue


async def _open_store(
    stack: AsyncExitStack, settings: Settings, folder: DataFolder, name: str, lost: Callable[[str], None]
) -> Store:
    if settings.store is None:
        return await stack.enter_async_context(open_sqlite(folder.database, fsync=settings.fsync))
    if not settings.store.startswith(("redis://", "rediss://", "valkey://", "valkeys://", "unix://")):
        raise Refused(
            "bad_request", "--store takes a redis://, rediss:// or unix:// URL. Leave it out for SQLite."
        )
    try:
        from brelan._store.valkey import open_valkey
    except ModuleNotFoundError:
        raise Refused("bad_request", '--store needs the `cluster` extra: pip install ".[cluster]"') from None
    return await stack.enter_async_context(open_valkey(settings.store, name, lost))


async def serve(settings: Settings, folder: DataFolder, ready: Callable[[list[str]], None]) -> None:
    """Serve until SIGINT or SIGTERM. `ready` is given the URLs once connections are accepted."""
    tls = tls_context(settings.tls_cert, settings.tls_key)
    async with AsyncExitStack() as stack:
        stack.enter_context(folder.locked())
        game_port = stack.enter_context(listen(settings.host, settings.port, "--port"))
        web_port = stack.enter_context(listen(settings.host, settings.web_port, "--web-port"))
        peer_port, peer_key, name = None, secrets.token_hex(24), ""
        if settings.store is not None:
            host = settings.peer_host or settings.host
            peer_port = stack.enter_context(listen(host, settings.peer_port, "--peer-port"))
            known_as = socket.gethostname() if host in _WILDCARDS else host
            name = f"{peer_key}@{known_as}:{peer_port.getsockname()[1]}"
        library = Library(folder.packs)
        load_games(library)
        for broken in library.broken.values():
            logger.warning("%s of %s %s is broken. %s", broken.name, broken.pack, broken.version, broken.why)

        def lease_lost(code: str) -> None:
            if room := hall.rooms.get(code):
                hall.complain("lease", f"table {code}: another server has taken its lease")
                room.break_down()

        store = await _open_store(stack, settings, folder, name, lease_lost)
        admin_tokens = [hashed(folder.token(folder.admin_token)), hashed(peer_key)]
        watchdog = stack.enter_context(Watchdog(settings.limits.rule_seconds).installed())
        signals = stack.enter_context(trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM))
        board = stack.enter_context(closing(Switchboard()))
        nursery = await stack.enter_async_context(trio.open_nursery())
        hall = Hall(settings, library, store, watchdog, nursery, admin_tokens)
        web = Web(hall, folder.token(folder.metrics_token))

        nursery.start_soon(hall.journal.run)
        nursery.start_soon(hall.alarms.run)
        nursery.start_soon(board.run)
        hall.spawn(hall.scanner.refresh)
        hall.spawn(upkeep.take_up_orphans, hall)
        hall.spawn(upkeep.expire_tables, hall)
        nursery.start_soon(accept, hall, game_port, partial(tcp.converse, hall, board), tls)
        nursery.start_soon(accept, hall, web_port, web.converse, tls, web.is_proxy)
        if settings.reload:
            hall.spawn(upkeep.reload_packs, hall)
        if peer_port is not None:
            hall.spawn(watch_holders, hall)
            nursery.start_soon(
                accept, hall, peer_port, partial(tcp.converse, hall, board, peer=True), None, lambda _: True
            )

        schemes = ("tls", "https") if tls else ("tcp", "http")
        local = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        certificate = settings.tls_cert and os.path.abspath(settings.tls_cert)
        folder.write(
            folder.address, "\n".join(filter(None, [url(schemes[0], local, game_port), certificate]))
        )
        # What is loaded by now lives for ever. Tables that have gone are cycles, so full sweeps must stay.
        gc.freeze()
        gc.set_threshold(5000, 4, 2)
        ready([url(schemes[0], settings.host, game_port), url(schemes[1], settings.host, web_port)])
        logger.info("serving %s, with data in %s", ", ".join(hall.games) or "no game", folder.path)

        await anext(signals)
        logger.info("stopping")
        with trio.move_on_after(_STOP_SECONDS):
            await hall.close()
        await hall.bot_workers.close()
        await hall.job_workers.close()
        nursery.cancel_scope.cancel()
