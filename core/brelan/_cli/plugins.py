"""`brelan plugins`."""

import logging
import tempfile
from importlib.metadata import entry_points
from pathlib import Path

import click
import trio

from brelan._catalogues import LANGUAGES
from brelan._check.language import check_language
from brelan._cli.admin import data_option, json_option, print_json, print_rows
from brelan._errors import Refused
from brelan._plugins.entries import GAMES, Entry, server_entries
from brelan._plugins.library import Library
from brelan._server.loading import load_games
from brelan._server.plugins.loading import summary_of
from brelan._workers.pool import WorkerFailed
from brelan._workers.scanner import PackScanner


def _row(kind: str, game: str, name: str, pack: str, version: str, summary: str) -> dict[str, str]:
    return {"kind": kind, "game": game, "name": name, "pack": pack, "version": version, "summary": summary}


def _installed(library: Library) -> list[dict[str, str]]:
    rows = []
    for name, game in library.games().items():
        entry = library.entries[GAMES][name]
        rows.append(_row("game", name, name, entry.pack, entry.version, game.title.en))
        rows += [
            _row("preset", name, key, "", "", preset.title.en)
            for key, preset in library.presets(name).items()
        ]
        rows += [_row("rule", name, r.name, r.pack, r.version, r.summary.en) for r in library.installed(name)]
        rows += [
            _row("bot", name, b.name, b.pack, b.version, b.title.en) for b in library.levels(name).values()
        ]
    for broken in [*library.broken.values(), *library.packs.broken]:
        kind = broken.group.split(".")[1].removesuffix("s")
        game_name = broken.name if kind == "game" else broken.group.split(".", 2)[2]
        rows.append(
            _row(kind, game_name, broken.name, broken.pack, broken.version, "") | {"broken": broken.why}
        )
    return rows


async def _server_plugins(library: Library) -> list[dict[str, str]]:
    rows = []
    for name, entry in server_entries().items():
        row = _row("server", "", name, entry.pack, entry.version, "")
        try:
            row["summary"] = (await summary_of(library, entry)).en
        except (WorkerFailed, Refused) as failure:
            row["broken"] = str(failure)
        rows.append(row)
    return rows


def _languages() -> list[dict[str, str]]:
    rows = []
    for entry in sorted(map(Entry.of, entry_points(group=LANGUAGES))):
        reading = check_language(entry)
        row = _row(
            "language",
            "",
            entry.name,
            entry.pack,
            entry.version,
            f"Translations: {len(reading.translations)}.",
        )
        if reading.faults and reading.translations:
            row["summary"] += f" Some are faulty: see `brelan check {entry.pack}`."
        elif reading.faults:
            row["broken"] = reading.faults[0]
        rows.append(row)
    return rows


@click.command()
@click.option(
    "--spoilers", is_flag=True, help="Say what each rule does, even in games whose rules are secret."
)
@data_option
@json_option
def plugins(spoilers: bool, data: Path | None, as_json: bool) -> None:
    """List the games, presets, rules, bots, server plugins and languages, and those that are broken."""
    logging.getLogger("brelan").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as copies:
        library = Library(Path(copies))
        load_games(library)
        trio.run(PackScanner(library).refresh)
        listed = _installed(library) + trio.run(_server_plugins, library) + _languages()
    if as_json:
        print_json(listed)
        return
    secret = {name for name, game in library.games().items() if game.secret_rules and not spoilers}
    rows = []
    for row in listed:
        about = "" if row["kind"] == "rule" and row["game"] in secret else row["summary"]
        about = f"BROKEN. {row['broken']}" if "broken" in row else about
        rows.append((row["game"], row["kind"], row["name"], f"{row['pack']} {row['version']}", about))
    print_rows(("GAME", "KIND", "NAME", "PACK", "ABOUT"), rows, "No game is installed.")
