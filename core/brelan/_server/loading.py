"""Getting games and rules ready for a table to use."""

from typing import Any

import trio

from brelan._errors import Overrun, Refused
from brelan._plugins.entries import GAMES
from brelan._plugins.library import Library
from brelan._rules.rule import RuleSpec
from brelan._text import Text, nearest
from brelan._watchdog import TimeLimit

_IMPORT_SECONDS = 10


def load_games(library: Library) -> None:
    """Import each game and its own rules and bots. What fails is left in `library.broken`."""
    for name in library.entries[GAMES]:
        try:
            with TimeLimit(_IMPORT_SECONDS):
                library.installed(name)
                library.presets(name)
                library.levels(name)
        except (Refused, Overrun):
            continue


async def pinned(library: Library, game: str, name: str, params: dict[str, Any]) -> RuleSpec:
    """The installed version of a rule, imported away from the loop."""
    try:
        spec = library.pin(game, name, params)
    except Refused as refusal:
        if refusal.code != "not_found" or nearest(name, (rule.name for rule in library.installed(game))):
            raise
        raise Refused(
            "not_found", Text(" ").join([refusal.reason, _where_else(library, game, name)])
        ) from None
    if spec.digest:
        await trio.to_thread.run_sync(library.code, game, spec)
    return spec


def _where_else(library: Library, game: str, name: str) -> Text:
    if in_pack := [rule.name for rule in library.installed(game) if rule.pack == name]:
        return Text(
            "That is a pack: load one of its rules, such as {rule}.",
            "C’est un paquet : chargez une de ses règles, par exemple {rule}.",
        ).format(rule=repr(in_pack[0]))
    for other in library.games():
        if any(rule.name == name for rule in library.installed(other)):
            return Text(
                "That is a rule of {other}, and this table plays {game}.",
                "C’est une règle de {other}, et cette table joue à {game}.",
            ).format(other=other, game=game)
    return Text(
        "Its pack must be installed in the server's environment: see `brelan plugins`.",
        "Son paquet doit être installé dans l’environnement du serveur : voyez `brelan plugins`.",
    )
