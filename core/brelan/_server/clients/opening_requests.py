"""The two requests that open a table: `create` and `rematch`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from brelan._config.settings import Settings
from brelan._errors import Refused, Unrecoverable
from brelan._plugins.library import Library
from brelan._protocol import replies, requests
from brelan._rules.rule import RuleSpec
from brelan._rules.rule_set import MAX_RULES
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import Finder
from brelan._server.limits import Limiter
from brelan._server.loading import pinned
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.registry import Registry
from brelan._server.tokens import fits, hashed, new_code, new_token
from brelan._store.store import Damaged, Store
from brelan._table.guard import Guard, Lenient
from brelan._table.host_commands import Rematch
from brelan._table.setup import new_table, same_table_again
from brelan._text import Text
from brelan._workers.scanner import PackScanner

_SECRET_BYTES = 32


class OpeningRequests:
    def __init__(
        self,
        *,
        settings: Settings,
        library: Library,
        scanner: PackScanner,
        store: Store,
        registry: Registry,
        finder: Finder,
        limiter: Limiter,
        guard: Guard,
    ) -> None:
        self._settings = settings
        self._library = library
        self._scanner = scanner
        self._store = store
        self._registry = registry
        self._finder = finder
        self._limiter = limiter
        self._guard = guard

    def handlers(self) -> Handlers:
        return {requests.Create: self.create, requests.Rematch: self.rematch}

    async def create(self, client: Client, request: requests.Create) -> replies.Created:
        client.charge(5)
        self._library.game(request.game)
        if request.options.get("deal") is not None and not self._settings.practice:
            raise Refused(
                "unauthorized",
                Text(
                    "The option `deal` needs a server started with --practice.",
                    "L’option `deal` demande un serveur lancé avec --practice.",
                ),
            )
        preset, rules, options = await self._choices(request)
        token = new_token(request.key, "host")
        # A retry with the same key goes through the same codes, and so finds the table that it made.
        for attempt in count():
            code = new_code(request.key, attempt)
            async with self._registry.lock(code):
                host = await self._host_of(client, code)
                if host is None:
                    self._limiter.check_creation(client.address)  # before the work of making it
                    with self._in_time():
                        stepper = new_table(
                            self._library,
                            code=code,
                            game=request.game,
                            secret=secrets.token_bytes(_SECRET_BYTES),
                            host=hashed(token),
                            seats=request.seats,
                            preset=preset,
                            options=options,
                            rules=rules,
                            private=request.private,
                            host_id=client.id,
                        )
                    client.asked_about = await self._registry.add(stepper, client.address)
                if host is None or fits(token, host):
                    break
        client.host_hash = hashed(token)
        return replies.Created(code, token)

    @contextmanager
    def _in_time(self) -> Iterator[None]:
        """Making a table runs plugin code too: the game's `check_options`, and each rule's `claims`."""
        try:
            with Lenient(self._guard):
                yield
        except Unrecoverable as error:
            raise Refused(
                "plugin_failed",
                Text("The table cannot be made: {why}.", "La table ne peut pas être créée : {why}.").format(
                    why=error
                ),
            ) from None

    async def _choices(self, request: requests.Create) -> tuple[str | None, list[RuleSpec], dict[str, Any]]:
        """The preset's name, then its rules and its options with the host's own on top."""
        library = self._library
        game = request.game
        if len(request.rules) > MAX_RULES:
            raise Refused(
                "bad_request",
                Text("A table holds at most {most} rules.", "Une table a {most} règles au plus.").format(
                    most=MAX_RULES
                ),
            )
        if request.preset is not None and request.preset not in library.game(game).presets:
            await self._scanner.refresh()
        preset, named, options = library.unfold(game, request.preset)
        for rule in request.rules:
            named |= {rule: {}} if isinstance(rule, str) else {rule.name: rule.params}
        if not all(library.is_own(game, name) for name in named):
            await self._scanner.refresh()
        rules = [await pinned(library, game, name, params) for name, params in named.items()]
        return preset, rules, options | request.options

    async def _host_of(self, client: Client, code: str) -> bytes | None:
        """The hash of the host's token at the table with this code. None if the code is free."""
        if table := self._registry.live.get(code):
            client.asked_about = table
            return table.stepper.state.host
        try:
            listing = await self._store.listing(code)
        except Damaged:
            return b""
        return None if listing is None else listing.host

    async def rematch(self, client: Client, request: requests.Rematch) -> replies.NextTable:
        old = await self._finder.as_host(client, request)
        async with self._registry.lock(f"rematch {old.code}"):
            if (code := old.stepper.state.rematch) is None:
                code = await self._open_again(client, old)
                old = await self._finder.as_host(client, request)  # it may have been put away meanwhile
                old.step(Rematch(code))
        return replies.NextTable(code)

    async def _open_again(self, client: Client, old: LiveTable) -> str:
        """The codes follow from the old table's secret, so a retry after a crash finds the table it made."""
        state = old.stepper.state
        for attempt in count():
            code = new_code(f"rematch {state.secret.hex()}", attempt)
            async with self._registry.lock(code):
                host = await self._host_of(client, code)
                if host is None:
                    secret = secrets.token_bytes(_SECRET_BYTES)
                    with self._in_time():
                        again = same_table_again(old.stepper.model, self._library, code, secret)
                    await self._registry.add(again, client.address)
                if host is None or host == state.host:
                    break
        if table := self._registry.live.get(code):
            await table.committed()
        return code
