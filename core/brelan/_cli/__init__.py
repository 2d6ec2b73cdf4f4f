"""The `brelan` command. Each subcommand is imported only when it is used."""

import importlib
import io
import os
import sys
from importlib.metadata import entry_points

import click

from brelan._errors import Refused
from brelan._store.store import Damaged, StoreError
from brelan._text import printable

_FOR_HOSTS = ("serve", "plugins", "tables", "rule", "results", "replay", "backup")
_FOR_AUTHORS = ("new", "translate", "check", "schema", "bench", "arena")
_OWN = (*_FOR_HOSTS, *_FOR_AUTHORS)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_OWN, *entry_points(group="brelan.commands").names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _OWN:
            command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        elif entry := next(iter(entry_points(group="brelan.commands", name=cmd_name)), None):
            command = entry.load()
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="brelan", message="brelan %(version)s")
def brelan() -> None:
    """A card game server whose games and house rules are plugins."""


def main() -> None:
    # Output that goes to a file on Windows, or to an old terminal, has no room for most of Unicode.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            brelan(prog_name="brelan")
        except BaseExceptionGroup as group:
            # Trio wraps whatever crosses a nursery.
            error: BaseException = group
            while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
                error = error.exceptions[0]
            raise error from None
    except (Refused, StoreError, Damaged, click.ClickException) as error:
        click.echo("Error: " + "\n".join(map(printable, str(error).split("\n"))), err=True)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
