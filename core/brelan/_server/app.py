"""The only wiring: every part of a server is made here, and handed the others that it needs."""

import socket
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import trio

from brelan._config.settings import Settings
from brelan._net.reader import SharedReader
from brelan._plugins.library import Library
from brelan._server.clients.dispatcher import Dispatcher
from brelan._server.clients.finder import Finder
from brelan._server.clients.hint_requests import HintRequests
from brelan._server.clients.host_requests import HostRequests
from brelan._server.clients.lobby_requests import LobbyRequests
from brelan._server.clients.opening_requests import OpeningRequests
from brelan._server.clients.passwords import Passwords
from brelan._server.clients.player_requests import PlayerRequests
from brelan._server.clients.relay import Relays
from brelan._server.clients.replay import ReplayRequests
from brelan._server.clients.result_requests import ResultRequests
from brelan._server.clients.rule_requests import RuleRequests
from brelan._server.doors.admission import Admission
from brelan._server.doors.http import HttpDoor
from brelan._server.doors.routes import Routes
from brelan._server.doors.status import Status
from brelan._server.doors.tcp import TcpDoor
from brelan._server.doors.websocket import WebSocketDoor
from brelan._server.limits import Limiter
from brelan._server.meter import Meter
from brelan._server.metrics import Metrics
from brelan._server.plugins.answers import PluginAnswers
from brelan._server.plugins.feed import ResultFeed
from brelan._server.tables.alarms import Alarms
from brelan._server.tables.committer import Committer
from brelan._server.tables.expiry import Expiry
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.old_results import add_old_results
from brelan._server.tables.registry import Registry
from brelan._server.tables.reloading import reload_packs
from brelan._server.tables.reruns import Reruns
from brelan._server.tables.slow_work import SlowWork
from brelan._server.tasks import Tasks, ThrottledLog
from brelan._store.store import Store, StoreError
from brelan._table.guard import Guard
from brelan._workers.plugin_work import Installed
from brelan._workers.pool import WorkerPool
from brelan._workers.scanner import PackScanner


class App:
    """Once made, it answers whatever is given to its `dispatcher`. Tests go no further; serve.py does."""

    def __init__(
        self,
        settings: Settings,
        library: Library,
        store: Store,
        guard: Guard,
        nursery: trio.Nursery,
        admin_hashes: Sequence[bytes],
        plugins: Sequence[Installed] = (),
    ) -> None:
        self.store = store
        self._settings = settings
        self._library = library
        self._guard = guard
        self._nursery = nursery
        self._admin_hashes = admin_hashes

        self.metrics = Metrics()
        self.limiter = Limiter(settings)
        self._meter = Meter()
        self._tasks = Tasks(nursery)
        self._log = ThrottledLog()
        self._scanner = PackScanner(library)
        limits = settings.limits
        self._pools: list[WorkerPool] = []
        self._bot_pool = self._pool(settings.workers, limits.think_seconds, limits.worker_mebibytes)
        self._job_pool = self._pool(settings.job_workers, limits.job_seconds, limits.worker_mebibytes)

        self.committer = Committer(store, self.metrics)
        self._feeds = [self._make_feed(plugin) for plugin in plugins if "game_finished" in plugin.hooks]
        self._plugin_answers = PluginAnswers(
            plugins,
            door_workers=self._pool(settings.workers, limits.hook_seconds),
            page_workers=self._pool(settings.workers, limits.hook_seconds),
            store=store,
            log=self._log,
        )
        self._alarms = Alarms()
        self.registry = self._make_registry(guard)
        self.expiry = Expiry(settings.limits, store, self.registry, self.limiter)
        self._relays = Relays(store, self.registry, self.committer, self._tasks, admin_hashes)
        self.dispatcher = self._make_dispatcher(guard)
        self.status = Status(store, self.registry, self.limiter, self.metrics)
        self._sockets: WebSocketDoor | None = None
        self._admission = Admission(self.limiter, self.metrics, self._log, nursery)

        nursery.start_soon(self.committer.run)
        nursery.start_soon(self._alarms.run, self.registry.ring)

    def _pool(self, count: int, seconds: float, mebibytes: float | None = None) -> WorkerPool:
        self._pools.append(WorkerPool(self._library, count, seconds, mebibytes))
        return self._pools[-1]

    def _make_feed(self, plugin: Installed) -> ResultFeed:
        return ResultFeed(
            plugin,
            worker=self._pool(1, self._settings.limits.hook_seconds),
            store=self.store,
            committer=self.committer,
            log=self._log,
            in_cluster=self._settings.store is not None,
        )

    def _wake_feeds(self) -> None:
        for feed in self._feeds:
            feed.wake()

    def _make_registry(self, guard: Guard) -> Registry:
        make_work = partial(
            SlowWork,
            bot_pool=self._bot_pool,
            job_pool=self._job_pool,
            limiter=self.limiter,
            meter=self._meter,
            tasks=self._tasks,
            log=self._log,
        )
        make_table = partial(
            LiveTable,
            store=self.store,
            committer=self.committer,
            alarms=self._alarms,
            limiter=self.limiter,
            meter=self._meter,
            metrics=self.metrics,
            tasks=self._tasks,
            make_work=make_work,
        )
        return Registry(
            store=self.store,
            source=self._library,
            guard=guard,
            scanner=self._scanner,
            committer=self.committer,
            limiter=self.limiter,
            tasks=self._tasks,
            make_table=make_table,
            on_finish=self._wake_feeds,
        )

    def _make_dispatcher(self, guard: Guard) -> Dispatcher:
        settings = self._settings
        finder = Finder(self.registry, self.store, self._admin_hashes, in_cluster=settings.store is not None)
        lobby = LobbyRequests(
            settings=settings,
            library=self._library,
            scanner=self._scanner,
            store=self.store,
            registry=self.registry,
            limiter=self.limiter,
            tasks=self._tasks,
            admin_hashes=self._admin_hashes,
            passwords=Passwords(settings.password, self._admin_hashes, self._plugin_answers),
            links=self._plugin_answers.links,
        )
        opening = OpeningRequests(
            settings=settings,
            library=self._library,
            scanner=self._scanner,
            store=self.store,
            registry=self.registry,
            finder=finder,
            limiter=self.limiter,
            guard=guard,
        )
        rules = RuleRequests(
            library=self._library,
            scanner=self._scanner,
            job_pool=self._job_pool,
            finder=finder,
            limiter=self.limiter,
            admin_hashes=self._admin_hashes,
        )
        players = PlayerRequests(settings.limits, finder)
        hosts = HostRequests(finder, self._scanner)
        replay_pool = self._pool(1, settings.limits.job_seconds, settings.limits.worker_mebibytes)
        reruns = Reruns(self.store, replay_pool, self._log)
        replays = ReplayRequests(self._library, self.store, reruns, self._admin_hashes)
        return Dispatcher(
            handlers={
                **lobby.handlers(),
                **opening.handlers(),
                **players.handlers(),
                **HintRequests().handlers(),
                **hosts.handlers(),
                **rules.handlers(),
                **replays.handlers(),
                **ResultRequests(self._library, self.store, self._admin_hashes).handlers(),
            },
            table_handlers=players.table_handlers(),
            relays=self._relays,
            committer=self.committer,
            limiter=self.limiter,
            meter=self._meter,
            metrics=self.metrics,
            log=self._log,
        )

    def start_upkeep(self) -> None:
        """Start what a server does unasked."""
        self._tasks.spawn(self._scanner.refresh)
        self._tasks.spawn(self.registry.take_up_orphans)
        self._tasks.spawn(self._mind_finished_tables)
        if self._settings.reload:
            self._tasks.spawn(reload_packs, self._library, self._scanner, self.registry)

    async def _mind_finished_tables(self) -> None:
        """Old games get their results before they can expire, and before any plugin is told of one."""
        with suppress(StoreError):
            await self.expiry.count_stored_tables()
        await add_old_results(self.store, self._library, self._guard)
        for feed in self._feeds:
            self._tasks.spawn(feed.run)
        await self.expiry.run()

    def open_doors(
        self,
        reader: SharedReader,
        *,
        game_port: socket.socket,
        web_port: socket.socket,
        peer_port: socket.socket | None,
        tls: ssl.SSLContext | None,
        metrics_token: bytes,
        shared_urls: Callable[[], list[str]],
    ) -> None:
        start = self._nursery.start_soon
        accept = self._admission.accept
        routes = Routes(
            games=self._library.games(),
            status=self.status,
            metrics_hashes=[metrics_token, *self._admin_hashes],
            shared_urls=shared_urls,
            plugins=self._plugin_answers,
        )
        self._sockets = WebSocketDoor(
            self.dispatcher, reader, self._tasks, self._settings.limits.dead_seconds
        )
        web = HttpDoor(settings=self._settings, routes=routes, sockets=self._sockets, limiter=self.limiter)
        start(reader.run)
        start(accept, game_port, TcpDoor(self.dispatcher, reader).converse, tls)
        start(partial(accept, web=True), web_port, web.converse, tls, web.proxies.trusts)
        if peer_port is not None:
            peers = TcpDoor(self.dispatcher, reader, for_peers=True)
            start(accept, peer_port, peers.converse, None, lambda host: True)
            self._tasks.spawn(self._relays.watch_holders)

    def lease_lost(self, code: str) -> None:
        if table := self.registry.live.get(code):
            self._log.warn("lease", f"table {code}: another server has its lease, or the store went back")
            table.journal.fail()

    async def say_goodbye(self) -> None:
        if self._sockets is not None:
            await self._sockets.close()

    async def stop_workers(self) -> None:
        for pool in self._pools:
            await pool.close()
