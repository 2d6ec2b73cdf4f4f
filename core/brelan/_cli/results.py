"""`brelan results`."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

import click
import trio

from brelan._cli.admin import Unreachable, connect, json_option, print_json, print_rows, server_options
from brelan._config.folder import DataFolder
from brelan._errors import Refused
from brelan._store.results import LAST_NUMBER, readable_results
from brelan._store.sqlite import check_format, open_sqlite
from brelan._store.store import FORMAT
from brelan._table.result import GameResult, PlayerResult
from brelan._typed import from_saved, to_data

_GAME_COLUMNS = ("id", "table", "game", "preset", "rules", "started_at", "finished_at", "played_out")
_TABLE_COLUMNS = ("private", "practice")
_PLAYER_COLUMNS = ("seat", "name", "player_id", "bot", "team", "score", "rank", "left")
# Where a spreadsheet would see a formula, a number or a truth value. In France it also splits at semicolons.
_NOT_TEXT = re.compile(
    r"^(?=[\W\d_]|(?:true|false|vrai|faux)$)|(?<=;)(?=\s*[=+\-@＝＋－＠\"])", re.IGNORECASE
)


def _from_server(server: dict[str, Any]) -> Iterator[GameResult]:
    with connect(**server) as admin:
        if admin.token is None:
            raise Refused("unauthorized", "Give the server's admin token, with --token.")
        before = None
        while True:
            page = admin.insist("results", host_token=admin.token, before=before)
            yield from (from_saved(result, GameResult) for result in page["results"])
            if (before := page.get("next")) is None:
                return


async def _from_folder(folder: DataFolder) -> list[GameResult]:
    if check_format(folder.database) < FORMAT:
        raise Refused(
            "unavailable", f"{folder.path} has no results yet. Start its server once, to make them."
        )
    async with open_sqlite(folder.database, read_only=True) as store:
        return readable_results(await store.results_before(LAST_NUMBER, LAST_NUMBER))


def _latest_first(server: dict[str, Any]) -> Iterator[GameResult]:
    results = _from_server(server)
    try:
        yield from islice(results, 1)
    except Unreachable:
        folder = DataFolder(server["data"])
        if server["server"] or not folder.database.exists():
            raise
        results = iter(trio.run(_from_folder, folder))
    yield from results


@click.command()
@click.option("--game", help="Only this game's.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the latest N.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a row for each player of each game.")
@json_option
@server_options
def results(game: str | None, last: int | None, as_csv: bool, as_json: bool, **server: Any) -> None:
    """List the finished games, oldest first. The server need not be running."""
    if as_csv and as_json:
        raise click.UsageError("Choose --csv or --json, not both.")
    wanted = (result for result in _latest_first(server) if game in (None, result.game))
    listed = list(islice(wanted, last))[::-1]
    if as_json:
        print_json([to_data(result) for result in listed])
    elif as_csv:
        # Without the mark at the start, Excel misreads every accent.
        click.echo(_as_csv(listed).encode("utf-8-sig"), nl=False)
    else:
        rows = [(f"{_local(r.finished_at):%Y-%m-%d %H:%M}", r.table, r.game, _standings(r)) for r in listed]
        print_rows(("FINISHED", "TABLE", "GAME", "PLAYERS"), rows, "No such game has finished.")


def _local(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds).astimezone()


def _standings(result: GameResult) -> str:
    def placed(player: PlayerResult) -> str:
        return f"{player.rank}. {player.name}" + ("" if player.score is None else f" ({player.score:g})")

    ranked = sorted(result.players, key=lambda player: player.rank)
    return ", ".join(map(placed, ranked)) + ("" if result.played_out else "; ended by the host")


def _as_csv(listed: list[GameResult]) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, [*_GAME_COLUMNS, *_TABLE_COLUMNS, *_PLAYER_COLUMNS], extrasaction="ignore")
    writer.writeheader()
    for result in listed:
        game = to_data(result) | {"rules": " ".join(result.rules or ())}
        for time in ("started_at", "finished_at"):
            game[time] = game[time] and _local(game[time]).isoformat(timespec="seconds")
        for player in result.players:
            row = to_data(player) | game | {"player_id": player.id}
            for column in ("name", "rules"):
                row[column] = _NOT_TEXT.sub("'", row[column])
            if player.score is not None and player.score % 1 == 0:
                row["score"] = int(player.score)
            writer.writerow(row)
    return sheet.getvalue()
