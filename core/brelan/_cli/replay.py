"""`brelan replay`."""

import json
from collections.abc import Iterator
from typing import Any

import attrs
import click
import trio

from brelan._catalogues import languages
from brelan._cli.admin import Unreachable, connect, server_options
from brelan._config.folder import DataFolder
from brelan._errors import Refused
from brelan._plugins.library import Library
from brelan._protocol.requests import Replay
from brelan._server.clients.replay import page_of_records, replay_page
from brelan._server.tokens import read_code
from brelan._store.sqlite import open_sqlite
from brelan._text import printable, quote

Step = dict[str, Any]


def _from_server(request: Replay, language: str, server: dict[str, Any]) -> Iterator[Step]:
    with connect(**server, language=language) as admin:
        after: int | None = 0
        while after is not None:
            ask = admin.insist if after else admin.ask
            page = ask("replay", **attrs.asdict(request) | {"token": admin.token, "after": after})
            yield from page["steps"]
            after = page.get("next")


async def _from_folder(folder: DataFolder, request: Replay, language: str) -> list[Step]:
    async with open_sqlite(folder.database, read_only=True) as store:
        listing = await store.listing(read_code(request.table) or "")
        if listing is None:
            raise Refused("not_found", f"There is no table {quote(request.table)} in {folder.path}.")
        game, steps = Library().games().get(listing.game), []
        after: int | None = 0
        while after is not None:
            request = attrs.evolve(request, after=after)
            records = await page_of_records(store, listing, request)
            page = await replay_page(game, listing, request, language, records)
            steps += [attrs.asdict(step) for step in page.steps]
            after = page.next
    return steps


@click.command()
@click.argument("code")
@click.option("--seat", type=int, help="Show what this seat saw. Without it or --open: what a spectator saw.")
@click.option("--open", "everything", is_flag=True, help="Show everything that anyone saw.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, an event a line.")
@click.option("--language", type=click.Choice(languages()), default="en")
@server_options
def replay(
    code: str, seat: int | None, everything: bool, as_json: bool, language: str, **server: Any
) -> None:
    """Show a finished game, move by move. The server need not be running."""
    if everything and seat is not None:
        raise click.UsageError("Choose --seat or --open, not both.")
    request, folder = Replay(code, seat=seat, open=everything), DataFolder(server["data"])
    try:
        steps = list(_from_server(request, language, server))
    except Unreachable:
        if server["server"] or not folder.database.exists():
            raise
        steps = trio.run(_from_folder, folder, request, language)
    for step in steps:
        for event in step["events"]:
            if as_json:
                click.echo(json.dumps({"step": step["step"], "at": step["at"]} | event))
                continue
            whom = ", ".join("spectators" if to < 0 else f"seat {to}" for to in event.get("to", ()))
            minutes, seconds = divmod(int(step["at"]), 60)
            click.echo(
                printable(f"{minutes:3}:{seconds:02}  {event['text']}" + (f"  [to {whom}]" if whom else ""))
            )
