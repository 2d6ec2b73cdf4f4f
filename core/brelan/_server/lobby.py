"""The requests that need no seat: saying hello, looking around, and opening a table."""

import secrets
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from itertools import count
from typing import TYPE_CHECKING, Any

import attrs
import trio

from brelan._errors import Refused
from brelan._game.game import options_class
from brelan._protocol import replies, requests
from brelan._protocol.frames import MAX_DEPTH, MAX_MESSAGE, MAX_VALUES
from brelan._schema import json_schema
from brelan._server import hosts
from brelan._server.replay import replay_page
from brelan._server.tokens import fits, hashed, new_code, new_token, read_code
from brelan._store.store import Damaged
from brelan._table.rules import MAX_RULES
from brelan._table.setup import new_table
from brelan._text import Text, words_fault

if TYPE_CHECKING:
    from brelan._server.session import Session

_PUBLIC_TABLES = 200
_SCAN_PATIENCE = 3
_PASSWORD = Text("This server needs its password.", "Ce serveur demande son mot de passe.")
_own_version = cache(lambda: version("brelan"))
_options_schema: Callable[[type], dict[str, Any]] = cache(json_schema)


async def hello(session: "Session", request: requests.Hello) -> replies.Welcome:
    hall, limits = session.hall, session.hall.settings.limits
    if request.protocol != requests.PROTOCOL:
        raise Refused("unsupported_protocol", f"This server speaks protocol {requests.PROTOCOL}.")
    if session.greeted:
        raise Refused("bad_request", "You have already said `hello`.")
    session.language = request.language
    if fault := words_fault("name", request.name, limits.name_length):
        raise Refused("bad_request", fault)
    name = " ".join(request.name.split())
    if all(unicodedata.category(character)[0] in "CMZ" for character in name):
        raise Refused("bad_request", Text("`name` must not be blank.", "`name` ne doit pas être vide."))
    if session.peer:
        key, _, host = (request.password or "").partition(" ")
        if not fits(key, *hall.admin_tokens):
            raise Refused("unauthorized", "This port is for the cluster's own servers.")
        session.address = hall.doorman.address(host)
    elif hall.settings.password is not None:
        if request.password is None:
            raise Refused("unauthorized", _PASSWORD)
        if not fits(request.password, *hall.admin_tokens):
            session.address.may_guess()
            if not fits(request.password, hashed(hall.settings.password)):
                raise session.address.guessed_wrong(Refused("unauthorized", _PASSWORD))
    session.name, session.wants_text, session.greeted = name, request.text, True
    fixed = {"message_bytes": MAX_MESSAGE, "message_depth": MAX_DEPTH, "message_values": MAX_VALUES}
    return replies.Welcome(requests.PROTOCOL, f"brelan {_own_version()}", fixed | attrs.asdict(limits))


async def games(session: "Session", request: requests.Games) -> replies.GameList:
    session.charge(2)
    scanned = trio.Event()

    async def scan() -> None:
        await session.hall.scanner.refresh()
        scanned.set()

    # Packs add presets, but one that is slow to import must not keep everybody out of the lobby.
    session.hall.spawn(scan)
    with trio.move_on_after(_SCAN_PATIENCE):
        await scanned.wait()
    return replies.GameList([_game_listing(session, name) for name in session.hall.games])


def _game_listing(session: "Session", name: str) -> replies.GameListing:
    library, game = session.hall.library, session.hall.games[name]
    presets = []
    for preset, described in library.presets(name).items():
        try:
            _, rules, options = library.unfold(name, preset)
        except Refused:
            continue
        presets.append(
            replies.PresetListing(preset, described.title, options, None if game.secret_rules else [*rules])
        )
    schemas = _options_schema(options_class(game))["properties"]
    return replies.GameListing(
        name,
        game.title,
        list(game.seats),
        {
            option: schema
            for option, schema in schemas.items()
            if option != "deal" or session.hall.settings.practice
        },
        presets,
        dict(game.labels),
        [replies.Named(level, bot.title) for level, bot in game.bots.items()],
        game.secret_rules,
        game.drop_in,
        list(game.per_seat),
        game.quick_preset,
        f"/games/{name}/renderer.js" if game.renderer and (game.renderer / "renderer.js").is_file() else None,
    )


async def tables(session: "Session", request: requests.Tables) -> replies.TableList:
    hall, admin = session.hall, request.host_token is not None
    if admin and not fits(request.host_token, *hall.admin_tokens):
        raise session.address.guessed_wrong(Refused("unauthorized", "That is not this server's admin token."))
    listings = await hall.store.running(
        private=admin, limit=hall.settings.limits.tables if admin else _PUBLIC_TABLES
    )
    if not admin:
        session.owe(len(listings) / 10)
    listed = []
    for table in listings:
        aside = hall.aside.get(table.code)
        trouble = (aside.why if aside else table.trouble) if admin else None
        if admin or aside is None or aside.lacking:
            shown = (
                table.code,
                table.game,
                table.phase,
                table.players,
                table.capacity,
                table.open,
                table.private,
            )
            listed.append(replies.TableListing(*shown, trouble))
    return replies.TableList(listed)


async def create(session: "Session", request: requests.Create) -> replies.Created:
    hall, game = session.hall, request.game
    session.charge(5)
    hall.library.game(game)
    if request.options.get("deal") is not None and not hall.settings.practice:
        raise Refused("unauthorized", "The option `deal` needs a server started with --practice.")
    if len(request.rules) > MAX_RULES:
        raise Refused("bad_request", f"A table holds at most {MAX_RULES} rules.")
    if request.preset is not None and request.preset not in hall.games[game].presets:
        await hall.scanner.refresh()
    preset, named, options = hall.library.unfold(game, request.preset)
    named |= dict((rule, {}) if isinstance(rule, str) else (rule.name, rule.params) for rule in request.rules)
    if not all(hall.library.is_own(game, name) for name in named):
        await hall.scanner.refresh()
    specs = [await hosts.pinned(hall, game, name, params) for name, params in named.items()]
    token = new_token(request.key, "host")
    session.host_token = hashed(token)
    for attempt in count():
        code = new_code(request.key, attempt)
        async with hall.alone_with(code):
            room = hall.rooms.get(code)
            try:
                listing = session.concerns(room).listing() if room else await hall.store.listing(code)
            except Damaged:
                continue
            if listing is not None:
                if fits(token, listing.host):
                    break
                continue
            croupier = new_table(
                hall.library,
                code=code,
                game=game,
                secret=secrets.token_bytes(32),
                host=session.host_token,
                seats=request.seats,
                preset=preset,
                options=options | request.options,
                rules=specs,
                private=request.private,
            )
            await hosts.open_table(session, croupier)
            break
    return replies.Created(code, token)


async def rules(session: "Session", request: requests.Rules) -> replies.InstalledRules:
    hall = session.hall
    session.charge(2)
    if hall.library.game(request.game).secret_rules and not fits(request.host_token, *hall.admin_tokens):
        if request.table is None or request.host_token is None:
            raise Refused(
                "unauthorized", f"The rules of {request.game} are secret: give `table` and `host_token`."
            )
        await hosts.as_host(session, requests.AsHost(request.table, request.host_token))
    await hall.scanner.refresh()
    installed = hall.library.installed(request.game)
    return replies.InstalledRules(
        [replies.InstalledRule(r.name, r.pack, r.version, r.summary, r.params) for r in installed]
    )


async def replay(session: "Session", request: requests.Replay) -> replies.ReplayPage:
    hall, code = session.hall, read_code(request.table)
    try:
        listing = await hall.store.listing(code) if code else None
        if listing is None:
            raise session.no_table(request.table)
        if not fits(request.token, *hall.admin_tokens):
            session.charge(20)
            if not fits(request.token, listing.host, *listing.tokens):
                session.address.may_guess()
                if request.token is not None or request.open or request.seat is not None:
                    refusal = Refused(
                        "unauthorized",
                        "This replay needs, as `token`, that of one of the table's seats or its host's.",
                    )
                    raise session.address.guessed_wrong(refusal)
        return await replay_page(hall.store, hall.games.get(listing.game), listing, request, session.language)
    except Damaged as damage:
        raise Refused("unavailable", f"Table {code} is damaged: {damage}.") from None


async def ping(session: "Session", request: requests.Ping) -> None:
    pass


HANDLERS: dict[type, Any] = {
    requests.Hello: hello,
    requests.Games: games,
    requests.Tables: tables,
    requests.Create: create,
    requests.Rules: rules,
    requests.Replay: replay,
    requests.Ping: ping,
}
