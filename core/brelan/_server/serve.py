"""The server as a process: its folder, ports, store and signals, from its start to its stop."""

import gc
import logging
import os
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from typing import NamedTuple

import trio

from brelan._config.folder import DataFolder
from brelan._config.settings import Settings
from brelan._errors import Refused
from brelan._net.addresses import WILDCARDS, shared_hosts
from brelan._net.listeners import listen, tls_context, url
from brelan._net.reader import SharedReader
from brelan._plugins.library import Library
from brelan._server.app import App
from brelan._server.loading import load_games
from brelan._server.plugins.loading import load_plugins
from brelan._server.tokens import hashed
from brelan._store.sqlite import open_sqlite
from brelan._store.store import Store
from brelan._watchdog import Watchdog

logger = logging.getLogger("brelan")

_UNWATCHED_SHARE = 0.1
"""Of `rule_seconds`, before the watchdog's first tick. Most steps are over by then."""

_STOP_SECONDS = 20


class Urls(NamedTuple):
    game: str
    web: str
    """These two work on the server's own machine."""
    shared: list[str]
    """The page, for other devices: the likeliest first."""


async def _open_store(
    stack: AsyncExitStack, settings: Settings, folder: DataFolder, name: str, lost: Callable[[str], None]
) -> Store:
    if settings.store is None:
        return await stack.enter_async_context(open_sqlite(folder.database, fsync=settings.fsync))
    # Valkey is the only shared store, and its own reader refuses a URL of any other kind.
    try:  # not at the top of the file, since coredis is optional
        from brelan._store.valkey import open_valkey
    except ModuleNotFoundError:
        raise Refused("bad_request", '--store needs the `cluster` extra: pip install ".[cluster]"') from None
    return await stack.enter_async_context(open_valkey(settings.store, name, lost))


async def serve(settings: Settings, folder: DataFolder, ready: Callable[[Urls], None]) -> None:
    """Serve until SIGINT or SIGTERM. `ready` is given the URLs once connections are accepted."""
    tls = tls_context(settings.tls_cert, settings.tls_key)
    async with AsyncExitStack() as stack:
        stack.enter_context(folder.locked())
        game_port = stack.enter_context(listen(settings.host, settings.port, "--port"))
        web_port = stack.enter_context(listen(settings.host, settings.web_port, "--web-port"))
        peer_port = None
        peer_key = secrets.token_hex(24)
        name = ""
        if settings.store is not None:
            host = settings.peer_host or settings.host
            peer_port = stack.enter_context(listen(host, settings.peer_port, "--peer-port"))
            known_as = socket.gethostname() if host in WILDCARDS else host
            name = f"{peer_key}@{known_as}:{peer_port.getsockname()[1]}"
        library = Library(folder.packs)
        load_games(library)
        for broken in library.broken.values():
            logger.warning("%s of %s %s is broken. %s", broken.name, broken.pack, broken.version, broken.why)
        plugins = await load_plugins(library, settings.plugins)

        store = await _open_store(stack, settings, folder, name, lambda code: app.lease_lost(code))
        admin_hashes = [hashed(folder.token(folder.admin_token)), hashed(peer_key)]
        rule_seconds = settings.limits.rule_seconds
        watchdog = stack.enter_context(Watchdog(rule_seconds, grace=rule_seconds * _UNWATCHED_SHARE))
        signals = stack.enter_context(trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM))
        reader = stack.enter_context(closing(SharedReader()))
        nursery = await stack.enter_async_context(trio.open_nursery())
        app: App = App(settings, library, store, watchdog, nursery, admin_hashes, plugins)
        app.start_upkeep()
        web_scheme = "https" if tls else "http"

        def shared_urls() -> list[str]:
            """Found afresh each time, as a laptop goes from one network to another."""
            return [url(web_scheme, host, web_port) for host in shared_hosts(settings.host)]

        app.open_doors(
            reader,
            game_port=game_port,
            web_port=web_port,
            peer_port=peer_port,
            tls=tls,
            metrics_token=hashed(folder.token(folder.metrics_token)),
            shared_urls=shared_urls,
        )

        local = WILDCARDS.get(settings.host, settings.host)
        game_url = url("tls" if tls else "tcp", local, game_port)
        certificate = settings.tls_cert and os.path.abspath(settings.tls_cert)
        folder.write(folder.address, "\n".join(filter(None, [game_url, certificate])))
        # What is loaded by now lives for ever. Tables that have gone are cycles, so full sweeps must stay.
        gc.freeze()
        gc.set_threshold(5000, 4, 2)
        ready(Urls(game_url, url(web_scheme, local, web_port), shared_urls()))
        logger.info("serving %s, with data in %s", ", ".join(library.games()) or "no game", folder.path)

        await anext(signals)
        logger.info("stopping")
        with trio.move_on_after(_STOP_SECONDS):
            await app.registry.close()
        await app.say_goodbye()
        await app.stop_workers()
        nursery.cancel_scope.cancel()
