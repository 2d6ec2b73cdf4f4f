"""From what the command line asked for to a seat at a table, and from there back to the shell."""

import difflib
import os
import shlex
import signal
import ssl
import sys
import textwrap
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

import trio
from attrs import frozen

from brelan_clients import Client, ClientError, Refused, connect
from brelan_clients._terminal import words
from brelan_clients._terminal.cards import Notation
from brelan_clients._terminal.keys import kept_key, key_in
from brelan_clients._terminal.plain import Plain
from brelan_clients._terminal.styled import harmless
from brelan_clients._terminal.visit import Visit

if TYPE_CHECKING:
    from brelan_clients._terminal.screen import Screen

USUAL_SEATS = 4
CODE_LENGTH = 6
PATIENCE_SECONDS = 600
ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@frozen(kw_only=True)
class Wishes:
    """The flags of `brelan play`. `alone` is a game against bots on a server of one's own."""

    target: str
    server: str
    alone: bool = False
    name: str
    language: str
    password: str | None
    ca: str | None
    plain: bool
    bell: bool
    watch: bool
    token: str | None
    key: str | None
    seat: int | None
    host_token: str | None
    preset: str | None
    rules: list[dict[str, Any]]
    options: dict[str, Any]
    seats: int | None
    bots: int | None
    level: str | None
    private: bool
    start: bool

    def player_key(self) -> str | None:
        """Scripts get none unasked: several that run on one machine must each have a seat."""
        given = key_in(self.key) if self.key else None
        return given if self.alone or not os.isatty(0) else kept_key(self.server, self.name, given)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Client]:
        """A server that lacks our language pack is asked for English."""
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(self._connect_in(self.language))
            except Refused as refusal:
                if refusal.code != "bad_request" or self.language in ("en", "fr"):
                    raise
                client = await stack.enter_async_context(self._connect_in("en"))
            yield client

    def _connect_in(self, language: str) -> AbstractAsyncContextManager[Client]:
        try:
            context = ssl.create_default_context(cafile=self.ca) if self.ca else None
        except ssl.SSLError:
            raise ClientError(f"{self.ca} holds no certificate in PEM form.") from None
        return connect(
            self.server,
            name=self.name,
            language=language,
            text=True,
            password=self.password,
            player_key=self.player_key(),
            ssl_context=context,
            patience=2 if self.alone else PATIENCE_SECONDS,  # nobody will restart our own server
        )


def nearest_game(name: str, games: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(name.lower(), list(games), n=1, cutoff=0.65)), None)


def no_such_game(name: str, games: Iterable[str]) -> str:
    nearest = nearest_game(name, games)
    advice = f"Did you mean {nearest!r}?" if nearest else f"The games are: {', '.join(sorted(games))}."
    return f"There is no game or table {name!r}. {advice}"


async def listing(wishes: Wishes) -> list[str]:
    """The server's games and public tables."""
    async with wishes.connect() as client:
        games, tables = (await client.request("games"))["games"], (await client.request("tables"))["tables"]
        own = (await client.request("my_tables"))["tables"] if "player_id" in client.welcome else []
    lines = [words.GAMES[wishes.language]]
    for game in games:
        lines.append(f"  {game['name']:<14}{game['title']}")
        lines += textwrap.wrap(
            game.get("blurb") or "", 79, initial_indent=" " * 18, subsequent_indent=" " * 18
        )
    others = [table for table in tables if all(table["table"] != each["table"] for each in own)]
    for title, listed in ((words.YOUR_TABLES, own), (words.TABLES, others)):
        if running := [table for table in listed if table["phase"] != "finished"]:
            lines.append(title[wishes.language])
            lines += [
                f"  {each['table']:<14}{each['game']}: {', '.join(each['players'])}" for each in running
            ]
    return lines


async def _open_table(client: Client, game: Mapping[str, Any], wishes: Wishes) -> dict[str, Any]:
    fewest, most = game["seats"]
    people = 0 if wishes.watch else 1
    bots, seats = wishes.bots or 0, wishes.seats
    if wishes.alone and wishes.bots is None:
        bots = (seats or max(fewest, min(most, USUAL_SEATS))) - people
    least = fewest - people if wishes.alone or wishes.start else 0
    if not least <= bots <= (seats or most) - people and fewest <= (seats or most) <= most:
        raise ClientError(f"--bots must be from {least} to {(seats or most) - people} here, not {bots}.")
    hints = {"bot_hints": True} if wishes.alone and game.get("hints") else {}
    made = await client.create(
        game["name"],
        seats=seats,
        preset=wishes.preset or (game.get("quick_preset") if wishes.alone else None),
        rules=wishes.rules,
        options={**hints, **wishes.options},
        private=wishes.private,
    )
    await _sit(client, made["table"], wishes)
    try:
        for _ in range(bots):
            await client.request("add_bot", level=wishes.level, **made)
        if wishes.alone or wishes.start:
            await client.request("start", **made)
    except Refused:
        await client.request("close", **made)  # nobody else has its token
        raise
    return made


async def _sit(client: Client, table: str, wishes: Wishes) -> None:
    client.reads = os.isatty(0)  # else a script is playing
    await (client.watch(table) if wishes.watch else client.join(table, wishes.token, seat=wishes.seat))


async def _arrive(client: Client, wishes: Wishes) -> Visit:
    games = {game["name"]: game for game in (await client.request("games"))["games"]}
    host_token = wishes.host_token
    if game := games.get(wishes.target) or games.get(wishes.target.lower()):
        host_token = (await _open_table(client, game, wishes))["host_token"]
    else:
        try:
            await _sit(client, wishes.target, wishes)
        except Refused as refusal:
            like_a_game = len(wishes.target) != CODE_LENGTH or nearest_game(wishes.target, games)
            if refusal.code == "not_found" and (wishes.alone or like_a_game):
                raise ClientError(no_such_game(wishes.target, games)) from None
            raise
        game = games.get(client.view["game"], {"title": client.view["game"]})
    symbols = not wishes.plain and (sys.stdout.encoding or "").lower().startswith("utf")
    return Visit(
        client,
        game,
        Notation(wishes.language, symbols),
        host_token,
        server=None if wishes.alone else wishes.server,
        key=wishes.player_key(),
    )


def _way_back(visit: Visit, wishes: Wishes) -> str | None:
    client, waiting = visit.client, visit.client.view["phase"] == "waiting"
    if wishes.alone or client.table is None or client.view["phase"] == "finished":
        return None
    # Leaving frees a seat before the start, and only the host has then anything to come back to.
    keeps_seat = client.seat is not None and not (waiting and client.connected)
    flags = [f"--token={client.token}"] if client.token and keeps_seat else []
    flags += [f"--host-token={visit.host.token}"] if visit.host and visit.host.token else []
    if not flags and not keeps_seat and not visit.host:
        return None
    if not flags:  # the key is enough, and is found by the name
        flags = [f"--key={wishes.key}" if wishes.key else f"--name={wishes.name}"]
    flags += ["--watch"] * (client.seat is None) + [f"--ca={wishes.ca}"] * bool(wishes.ca)
    command = shlex.join(["brelan", "play", client.table, "--server", wishes.server, *flags])
    return visit.names(words.COME_BACK, command=command)


def _screen(visit: Visit) -> "Screen":
    # Importing urwid takes a third of the start-up, which `--plain` and `brelan --help` need not pay.
    from brelan_clients._terminal.screen import Screen

    return Screen(visit)


async def _stay(wishes: Wishes) -> None:
    async with wishes.connect() as client:
        visit = await _arrive(client, wishes)
        visit.bell.on = wishes.bell
        display = Plain(visit) if wishes.plain else _screen(visit)
        if visit.host and visit.invitation:
            display.tell("note", visit.names(words.HOSTING, table=client.table))
        try:
            await display.run()
        finally:
            if way_back := _way_back(visit, wishes):
                print(harmless(way_back), file=sys.stderr, flush=True)
            if client.connected and client.table:
                with trio.move_on_after(1, shield=True), suppress(ClientError):
                    await client.leave()


async def play_until_stopped(wishes: Wishes) -> None:
    """A signal ends the visit as /quit does: the seat is left, and the terminal is put back as it was."""

    async def stay() -> None:
        await _stay(wishes)
        nursery.cancel_scope.cancel()

    with trio.open_signal_receiver(*ENDINGS) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stay)
            await anext(signals)
            nursery.cancel_scope.cancel()
