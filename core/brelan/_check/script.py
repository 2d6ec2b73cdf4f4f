"""A run, as the calls that an author's own test would make."""

from keyword import iskeyword
from typing import Any, NamedTuple

from attrs import frozen


@frozen
class Setup:
    game: str
    players: int
    bots: list[str]
    preset: str | None
    options: dict[str, Any]
    seed: int


class Move(NamedTuple):
    """A call of one of `PracticeTable`'s methods."""

    method: str
    arguments: tuple[Any, ...] = ()
    keywords: dict[str, Any] = {}


def _call(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    plain = all(key.isidentifier() and not iskeyword(key) for key in keywords)
    named = [f"{key}={value!r}" for key, value in keywords.items()] if plain else [f"**{keywords!r}"]
    return f"{name}({', '.join([*map(repr, arguments), *named])})"


def as_python(setup: Setup, moves: list[Move]) -> list[str]:
    chosen = {"bots": setup.bots, "preset": setup.preset, "options": setup.options}
    keywords: dict[str, Any] = {key: value for key, value in chosen.items() if value} | {"seed": setup.seed}
    if moves[:1] == [Move("start")]:
        moves = moves[1:]
    else:
        keywords["start"] = False
    return [
        "from brelan.testing import PracticeTable",
        "table = " + _call("PracticeTable", (setup.game, setup.players), keywords),
        *(_call(f"table.{move.method}", move.arguments, move.keywords) for move in moves),
    ]
