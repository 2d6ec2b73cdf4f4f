"""`brelan translate`."""

import shlex
from pathlib import Path

import click

from brelan._errors import Refused
from brelan._po import Unreadable
from brelan._text import printable
from brelan._translating.pack import distribution_for, open_pack, update
from brelan._translating.parts import chosen_parts
from brelan._translating.sentences import sentences_in


@click.command()
@click.argument("language")
@click.argument("parts", nargs=-1)
@click.option(
    "--into",
    type=click.Path(file_okay=False, path_type=Path),
    help="The pack's folder. By default, one that is named for the language.",
)
def translate(language: str, parts: tuple[str, ...], into: Path | None) -> None:
    """Make a language pack, or bring one up to date. No translation is lost.

    LANGUAGE is a code, such as `es` or `pt-BR`. PARTS are `core`, `page`, `terminal`, and the names of
    installed games and packs. By default, a new pack gets them all, and an old one keeps those that it has.
    """
    usual = Path(distribution_for(language))
    folder = into or usual
    sources = chosen_parts(list(parts))
    try:
        catalogues = open_pack(folder, language)
        if not parts and (present := {file.stem for file in catalogues.glob("*.po")}):
            for name in sorted(present - set(sources)):
                click.echo(printable(f"{name}.po is left as it is: {name} is not installed here."))
            sources = {name: source for name, source in sources.items() if name in present}
        for name, source in sources.items():
            _write(catalogues / f"{name}.po", language, source)
    except Unreadable as error:
        raise Refused("bad_request", str(error)) from None
    except OSError as error:
        raise Refused("bad_request", f"Cannot write in {folder}: {error.strerror}.") from None
    path = shlex.quote(str(folder) if folder.is_absolute() else f"./{folder}")
    click.echo(f"\nFill in each `msgstr`. Then:\n  brelan check {path}\n  pip install {path}")


def _write(file: Path, language: str, source: Path) -> None:
    found = sentences_in(source)
    progress = update(file, language, found.sentences)
    click.echo(printable(f"{file}: {progress.sentences} sentences, {progress.waiting} to translate."))
    for place in found.unreadable:
        click.echo(
            printable(f"  {place}: this sentence stays in English until its author gives it {{blanks}}.")
        )
