"""The `brelan play` command."""

import getpass
import os
import signal
import sys
from contextlib import suppress
from importlib.metadata import entry_points
from typing import Any

import attrs
import click
import trio

from brelan_clients import ClientError, Unreachable
from brelan_clients._terminal import words
from brelan_clients._terminal.arrival import (
    ENDINGS,
    Wishes,
    listing,
    nearest_game,
    no_such_game,
    play_until_stopped,
)
from brelan_clients._terminal.own_server import own_server
from brelan_clients._terminal.settings import read_pairs, read_rule
from brelan_clients._terminal.styled import harmless

USUAL_SERVER = "tcp://127.0.0.1:7852"


def _languages() -> list[str]:
    return ["en", "fr", *sorted(entry_points(group="brelan.languages").names)]


def _language() -> str:
    """The locale's, if it is here. `es_MX.UTF-8` is content with `es`."""
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    tag = next(settings, "").partition(".")[0].replace("_", "-")
    here = _languages()
    return next((each for each in (tag, tag.partition("-")[0]) if each in here), "en")


def _user() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser().capitalize()
    return "Player"


def _options(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    try:
        return read_pairs(pairs)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _rules(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> list[dict[str, Any]]:
    try:
        return [{"name": name, "params": params} for name, params in map(read_rule, typed)]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("target", metavar="[GAME or CODE]", default="")
@click.option(
    "--server", metavar="URL", envvar="BRELAN_SERVER", default="", help="tcp://HOST:PORT, or tls://."
)
@click.option("--name", envvar="BRELAN_NAME", default=_user, help="Your name at the table.")
@click.option(
    "--language", type=click.Choice(_languages()), default=_language, help="By default, your locale's."
)
@click.option("--password", envvar="BRELAN_PASSWORD", help="The server's password.")
@click.option(
    "--ca", type=click.Path(exists=True, dir_okay=False), help="A certificate to trust, for tls://."
)
@click.option("--plain", is_flag=True, help="Print lines, for pipes and screen readers.")
@click.option("--bell/--no-bell", envvar="BRELAN_BELL", default=True, help="Ring when your turn comes.")
@click.option("--watch", is_flag=True, help="Watch, without taking a seat.")
@click.option("--token", envvar="BRELAN_SEAT_TOKEN", help="Take your seat back.")
@click.option("--key", envvar="BRELAN_KEY", help="Your key from another device, or the link that carries it.")
@click.option("--seat", type=int, help="The seat to take, from 0.")
@click.option("--host-token", envvar="BRELAN_HOST_TOKEN", help="Be the host of the table that you join.")
@click.option("--preset", metavar="NAME", help="The new table's preset.")
@click.option(
    "--rule", "rules", metavar="NAME", multiple=True, callback=_rules,
    help="Add a rule to the preset, with any NAME=VALUE after its name; repeatable.",
)  # fmt: skip
@click.option(
    "--option", "-o", "options", metavar="NAME=VALUE", multiple=True, callback=_options,
    help="Set one of the game's options; repeatable.",
)  # fmt: skip
@click.option("--seats", type=int, help="The most players that the new table holds.")
@click.option("--bots", type=click.IntRange(min=0), metavar="INTEGER", help="How many bots to seat.")
@click.option("--level", metavar="NAME", help="The bots' level.")
@click.option("--private", is_flag=True, help="Keep the new table out of the server's list.")
@click.option("--start", is_flag=True, help="Start the new table as soon as the bots are seated.")
def play(**flags: Any) -> None:
    """Play in the terminal.

    With a GAME and no server, play at once against bots. With a GAME and a server, open a table there and
    host it. With a CODE, join that table.
    """
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    flags["plain"] |= not on_terminal
    wishes = Wishes(**flags)
    if wishes.watch and wishes.token:
        raise click.UsageError("--token takes a seat, so it cannot go with --watch.")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    for ending in ENDINGS:
        signal.signal(ending, signal.default_int_handler)
    try:
        _play(wishes)
    except* ClientError as errors:
        error: BaseException = errors
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise click.ClickException(harmless(str(error))) from None
    except* BrokenPipeError:
        # Whoever read our output has stopped, as `head` does. Python must not try to flush it again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _play(wishes: Wishes) -> None:
    games = sorted(entry_points(group="brelan.games").names)
    if not wishes.target:
        here = [words.GAMES[wishes.language], *(f"  {game}" for game in games)]
        for line in trio.run(listing, wishes) if wishes.server else here:
            click.echo(harmless(line))
        if not sys.stdin.isatty():
            raise click.UsageError("Name a game, or a table's code.")
        wishes = attrs.evolve(wishes, target=click.prompt(words.WHICH_GAME[wishes.language]).strip())
    if wishes.server:
        trio.run(play_until_stopped, wishes)
    elif wishes.target in games or wishes.target.lower() in games:
        with own_server() as server:
            trio.run(play_until_stopped, attrs.evolve(wishes, server=server, alone=True))
    elif nearest_game(wishes.target, games) and not wishes.target.isupper():
        raise ClientError(no_such_game(wishes.target, games))
    else:
        try:
            trio.run(play_until_stopped, attrs.evolve(wishes, server=USUAL_SERVER))
        except* Unreachable:
            raise ClientError(
                f"{wishes.target!r} is none of the games here ({', '.join(games)}), and no server answers at "
                f"{USUAL_SERVER}. If it is a table's code, name its server with --server."
            ) from None
