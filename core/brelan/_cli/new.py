"""`brelan new`: a package to start a game, a house rule, a bot or a server plugin from."""

import shutil
from pathlib import Path

import click

from brelan._plugins.library import current_library
from brelan._templates.packages import (
    arena_command,
    bot_package,
    default_game,
    game_package,
    rule_package,
    server_package,
)


@click.group()
def new() -> None:
    """Start a game, a house rule, a bot or a server plugin, as an installable package."""


@new.command("game")
@click.argument("name")
def new_game(name: str) -> None:
    """Write a small game, with its tests, in ./NAME."""
    _write(name, "a game", game_package(current_library(), name), f"brelan play {name}")


@new.command("rule")
@click.argument("name")
@click.option("--game", help="The game that the rule is for. By default, the first that comes with Brelan.")
def new_rule(name: str, game: str | None) -> None:
    """Write a house rule, with its tests, in ./NAME."""
    game = game or default_game(current_library())
    files = rule_package(current_library(), name, game)
    _write(name, f"a rule for {game}", files, f"brelan rule load CODE {name}    # at a running table")


@new.command("bot")
@click.argument("name")
@click.option("--game", help="The game that the bot is to play.")
def new_bot(name: str, game: str | None) -> None:
    """Write a bot for any installed game, with its tests, in ./NAME."""
    library = current_library()
    if game is None:
        games = ", ".join(library.games())
        raise click.ClickException(f"Say which game the bot is for, with `--game`. Choose from: {games}.")
    _write(name, f"a bot for {game}", bot_package(library, name, game), arena_command(library, name, game))


@new.command("server")
@click.argument("name")
def new_server(name: str) -> None:
    """Write a server plugin, with its tests, in ./NAME."""
    _write(name, "a server plugin", server_package(current_library(), name), "brelan serve")


def _write(name: str, what: str, files: dict[str, str], then: str) -> None:
    folder = Path(name)
    try:
        folder.mkdir()
    except FileExistsError:
        raise click.ClickException(f"./{name} already exists. Move it, or choose another name.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot create ./{name}: {error.strerror}.") from None
    try:
        for path, text in files.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise click.ClickException(f"Cannot write in ./{name}: {error.strerror}.") from None
    source = next(path for path in files if path.endswith("__init__.py"))
    steps = [f"cd {name}", "pip install -e . pytest", "pytest", "brelan check .", then]
    click.echo("\n    ".join([f"Wrote {what} in ./{name}. Its code is in {source}. Next:\n", *steps]))
