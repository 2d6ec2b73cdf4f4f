"""The requests that need no table: saying hello, and looking around."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any, TypeVar

import attrs
import trio

from brelan._catalogues import BUILT_IN, catalogue, languages
from brelan._config.settings import Settings
from brelan._errors import Refused
from brelan._game.game import Game, options_class
from brelan._game.options import Options
from brelan._game.parts import words_of
from brelan._names import read_name
from brelan._plugins.library import Library
from brelan._protocol import replies, requests
from brelan._protocol.frames import MAX_DEPTH, MAX_MESSAGE, MAX_VALUES
from brelan._schema import json_schema
from brelan._search.levels import hint_level
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import NEEDS_KEY, NOT_ADMIN
from brelan._server.clients.passwords import Passwords
from brelan._server.limits import Limiter
from brelan._server.tables.registry import Registry
from brelan._server.tasks import Tasks
from brelan._server.tokens import fits, new_token, player_id
from brelan._server.wording import wording_of
from brelan._store.store import Listing, Store
from brelan._text import Text, quote
from brelan._workers.scanner import PackScanner

T = TypeVar("T")

_PUBLIC_TABLES = 200
_OWN_TABLES = 200
_SCAN_PATIENCE = 3
_PASSING_KEY = "connection:"
"""How the key begins that is made up for a client that has none, so that a relay can pass it on as such."""
_own_version = cache(lambda: version("brelan"))


def _schemas_by_name(options: type) -> dict[str, Any]:
    """By name, as a form should ask them: the game's own, then those that every game has."""
    schemas = json_schema(options)["properties"]
    common = attrs.fields_dict(Options)
    return {name: schemas[name] for name in sorted(schemas, key=lambda name: name in common)}


_options_schemas: Callable[[type], dict[str, Any]] = cache(_schemas_by_name)


class LobbyRequests:
    def __init__(
        self,
        *,
        settings: Settings,
        library: Library,
        scanner: PackScanner,
        store: Store,
        registry: Registry,
        limiter: Limiter,
        tasks: Tasks,
        admin_hashes: Sequence[bytes],
        passwords: Passwords,
        links: Mapping[str, Text],
    ) -> None:
        self._settings = settings
        self._library = library
        self._scanner = scanner
        self._store = store
        self._registry = registry
        self._limiter = limiter
        self._tasks = tasks
        self._admin_hashes = admin_hashes
        self._passwords = passwords
        self._links = [replies.LobbyLink(path, title) for path, title in links.items()]

    def handlers(self) -> Handlers:
        return {
            requests.Hello: self.hello,
            requests.Games: self.games,
            requests.Tables: self.tables,
            requests.MyTables: self.my_tables,
            requests.Ping: self.ping,
        }

    async def hello(self, client: Client, request: requests.Hello) -> replies.Welcome:
        limits = self._settings.limits
        if request.protocol != requests.PROTOCOL:
            raise Refused("unsupported_protocol", f"This server speaks protocol {requests.PROTOCOL}.")
        if client.greeted:
            raise Refused(
                "bad_request", Text("You have already said `hello`.", "Vous avez déjà dit `hello`.")
            )
        if request.language not in BUILT_IN:
            await _open_language(client, request.language)
        client.wording = wording_of(request.language, request.text, client.wording.as_json)
        name = read_name(request.name, limits.name_length)
        _note_key(client, request.player_key)
        if client.peer:
            self._admit_peer(client, request.password or "")
        else:
            await self._passwords.check(client, name, request.password)
        client.name = name
        client.greeted = True
        fixed = {"message_bytes": MAX_MESSAGE, "message_depth": MAX_DEPTH, "message_values": MAX_VALUES}
        return replies.Welcome(
            requests.PROTOCOL, f"brelan {_own_version()}", fixed | attrs.asdict(limits), client.id or None
        )

    def _admit_peer(self, client: Client, password: str) -> None:
        """A relay's password is this server's key, then the address of the client that it speaks for."""
        key, _, host = password.partition(" ")
        if not fits(key, *self._admin_hashes):
            raise Refused("unauthorized", "This port is for the cluster's own servers.")
        client.address = self._limiter.address(host)

    async def ping(self, client: Client, request: requests.Ping) -> None:
        pass

    async def games(self, client: Client, request: requests.Games) -> replies.GameList:
        client.charge(2)
        scanned = trio.Event()

        async def scan() -> None:
            await self._scanner.refresh()
            scanned.set()

        # Packs add presets and bots, but one that is slow to import must not keep everybody out of the lobby.
        self._tasks.spawn(scan)
        with trio.move_on_after(_SCAN_PATIENCE):
            await scanned.wait()
        games = [self._game_listing(name, game) for name, game in self._library.games().items()]
        return replies.GameList(games, self._links or None)

    def _game_listing(self, name: str, game: type[Game[Any]]) -> replies.GameListing:
        presets = []
        for preset, described in self._library.presets(name).items():
            try:
                _, rules, options = self._library.unfold(name, preset)
            except Refused:
                continue
            shown_rules = None if game.secret_rules else list(rules)
            presets.append(replies.PresetListing(preset, described.title, options, shown_rules))
        schemas = dict(_options_schemas(options_class(game)))
        if not self._settings.practice:
            schemas.pop("deal", None)
        if hint_level(game) is None:
            schemas.pop("bot_hints", None)
        has_renderer = game.renderer is not None and (game.renderer / "renderer.js").is_file()
        return replies.GameListing(
            name,
            game.title,
            list(game.seats),
            schemas,
            presets,
            dict(words_of(game, "labels")),
            [replies.Named(level.name, level.title) for level in self._library.levels(name).values()],
            game.secret_rules,
            game.drop_in,
            list(game.per_seat),
            game.quick_preset,
            f"/games/{name}/renderer.js" if has_renderer else None,
            blurb=next(iter(_declared(game.blurb, Text)), None),
            cover=_declared(game.cover, str)[:3] or None,
            how_to_play=_declared(game.how_to_play, Text) or None,
            hints=hint_level(game) is not None or None,
            partnerships=next(filter(None, _declared(game.partnerships, int)), None),
        )

    async def tables(self, client: Client, request: requests.Tables) -> replies.TableList:
        if request.host_token is None:
            return replies.TableList(await self._public_tables())
        if not fits(request.host_token, *self._admin_hashes):
            raise client.address.guessed_wrong(Refused("unauthorized", NOT_ADMIN))
        return replies.TableList(await self._all_tables())

    async def my_tables(self, client: Client, request: requests.MyTables) -> replies.TableList:
        if not client.id:
            raise Refused("bad_request", NEEDS_KEY)
        client.charge(2)
        return replies.TableList(
            [_listed(each, None) for each in await self._store.of_player(client.id, _OWN_TABLES)]
        )

    async def _public_tables(self) -> list[replies.TableListing]:
        listings = await self._store.running(with_private=False, limit=_PUBLIC_TABLES)
        aside = self._registry.aside
        # Another server may have what this one lacks.
        return [
            _listed(each, None) for each in listings if each.code not in aside or aside[each.code].lacking
        ]

    async def _all_tables(self) -> list[replies.TableListing]:
        listings = await self._store.running(with_private=True, limit=self._settings.limits.tables)
        aside = self._registry.aside
        return [
            _listed(each, aside[each.code].why if each.code in aside else each.trouble) for each in listings
        ]


def _declared(value: Any, kind: type[T]) -> list[T]:
    """One value or several. A game older than these attributes may have put their names to another use."""
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if isinstance(each, kind)]


def _listed(table: Listing, trouble: str | None) -> replies.TableListing:
    return replies.TableListing(
        table.code,
        table.game,
        table.phase,
        table.players,
        table.capacity,
        table.open,
        table.private,
        trouble,
        table.rematch,
    )


async def _open_language(client: Client, language: str) -> None:
    """A relayed client was welcomed by its own server. If this one lacks its language, it reads English."""
    if language not in languages() and not client.peer:
        raise Refused(
            "bad_request",
            f"`language` must be one of {', '.join(map(repr, languages()))}, not {quote(language)}.",
        )
    await trio.to_thread.run_sync(catalogue, language)


def _note_key(client: Client, key: str | None) -> None:
    client.key = f"{_PASSING_KEY}{new_token()}" if key is None else key
    client.mark = player_id(client.key)
    is_passing = key is None or (client.peer and key.startswith(_PASSING_KEY))
    client.id = "" if is_passing else client.mark
