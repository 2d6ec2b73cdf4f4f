"""`brelan bench`."""

from typing import Any, get_args

import click
from rich.console import Console
from rich.progress import Progress

from brelan._bench.lines import Door
from brelan._bench.measure import Load, measure
from brelan._cli.admin import json_option, name_and_value, print_json, print_rows
from brelan._plugins.library import current_library


@click.command()
@click.argument("game", required=False)
@click.option("--tables", type=click.IntRange(1), default=50, show_default=True)
@click.option("--seats", type=click.IntRange(1), help="Players per table: four unless the game cannot.")
@click.option(
    "--seconds", type=click.FloatRange(0), default=10, show_default=True, help="0 measures idle tables."
)
@click.option(
    "--pace", type=click.FloatRange(0), default=0, help="Seconds between a table's moves; 0 is flat out."
)
@click.option(
    "--door",
    type=click.Choice(get_args(Door)),
    default="tcp",
    show_default=True,
    help="`websocket` is in msgpack. `page` is as the page connects: in JSON, with sentences.",
)
@click.option("--preset")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the game's options.")
@click.option("--store", metavar="URL", help="Measure on Valkey or Redis. Its tables are left there.")
@json_option
def bench(game: str | None, options: tuple[str, ...], as_json: bool, **load: Any) -> None:
    """Start a server on loopback, load it with players, and measure it."""
    game = game or next(iter(current_library().games()), "")
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
    ) as bar:
        report = measure(Load(game, options=dict(map(name_and_value, options)), **load), bar)
    if as_json:
        print_json(report)
    else:
        rows = [(name.replace("_", " "), value) for name, value in report.items() if value is not None]
        print_rows(("FIGURE", "VALUE"), rows, "")
