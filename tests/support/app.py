"""A server with no socket, in the test's own process, where the mock clock can drive it."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import trio

from brelan._config.settings import Limits, Settings
from brelan._packing import pack, unpack_all
from brelan._plugins.library import Library
from brelan._server.app import App
from brelan._store.sqlite import open_sqlite
from brelan._table.guard import NO_LIMIT


def library_of(game, **rules):
    """One that holds only this game, as `snap`, and these rules."""
    library = Library()
    library.entries = {"brelan.games": {}}
    library.add_game("snap", game)
    for name, rule in rules.items():
        library.add_rule("snap", name, rule)
    return library


@asynccontextmanager
async def running_app(folder, library, *, rate_limit=True, **limits):
    settings = Settings(practice=True, rate_limit=rate_limit, limits=Limits(**limits))
    async with open_sqlite(folder / "brelan.sqlite") as store, trio.open_nursery() as nursery:
        yield App(settings, library, store, NO_LIMIT, nursery, [])
        nursery.cancel_scope.cancel()


class Client:
    def __init__(self, app, address="127.0.0.1"):
        self.connection = SimpleNamespace(scope=trio.CancelScope())
        self.messages = []
        self.view = {}
        self.app = app
        self.client = app.dispatcher.connect(self, app.limiter.address(address), None)

    def frame(self, message):
        return message

    def write(self, messages):
        for message in unpack_all(messages):
            self.messages.append(message)
            self.view |= message.get("view", {})

    async def ask(self, kind, **fields):
        await self.app.dispatcher.receive(self.client, pack({"type": kind, "id": 1, **fields}))
        await self.app.committer.settled()
        reply = next(message for message in reversed(self.messages) if "id" in message)
        return {key: value for key, value in reply.items() if key not in ("type", "id")}


async def greeted(app, address="127.0.0.1", **greeting):
    client = Client(app, address)
    await client.ask("hello", protocol=1, name="Ana", **greeting)
    return client


async def seated(app, *, game="snap", rules=(), address="127.0.0.1", **options):
    """A started table of two: its host's credentials, and its players."""
    ana, ben = await greeted(app, address), await greeted(app, address)
    host = await ana.ask("create", game=game, rules=rules, options=options)
    for player in (ana, ben):
        player.token = (await player.ask("join", table=host["table"]))["token"]
    await ana.ask("start", **host)
    return host, ana, ben
