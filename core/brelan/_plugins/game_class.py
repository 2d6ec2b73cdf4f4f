"""What a class must be, to be loaded as a game."""

from typing import Any

import attrs

from brelan._errors import Refused
from brelan._game.game import Game
from brelan._game.parts import part_fields
from brelan._rules.hookspecs import specs_of
from brelan._text import Text


def checked_game_class(game: Any) -> type[Game[Any]]:
    if not (isinstance(game, type) and issubclass(game, Game) and hasattr(game, "__attrs_attrs__")):
        raise Refused("plugin_failed", "A game is a subclass of `brelan.Game`, marked `@attrs.define`.")
    _check_field_names(game)
    match getattr(game, "title", None), getattr(game, "seats", None):
        case Text(), (int(fewest), int(most)) if 1 <= fewest <= most:
            pass
        case _:
            raise Refused("plugin_failed", "A game needs `title = Text(...)` and `seats = (fewest, most)`.")
    if isinstance(game.per_seat, str):
        raise Refused("plugin_failed", f"`per_seat` is a list of keys: write [{game.per_seat!r}].")
    specs_of(game.hooks)
    shared = shared_fields(game)
    for part in part_fields(game):
        if part.name in shared:
            raise Refused("plugin_failed", shared[part.name])
    return game


def _check_field_names(game: Any) -> None:
    """Only the kit's fields are held to this: in release 1.0, a plain field could have any name."""
    for part in part_fields(game):
        name = part.name
        if hasattr(Game, name):
            raise Refused("plugin_failed", f"The field `{name}` hides `Game.{name}`. Give it another name.")


def shared_fields(game: Any) -> dict[str, str]:
    """The fields whose default can be changed and is the same in every game, each with a word of advice."""
    first, second = game(), game()
    return {
        name: f"Every table would share the default of `{name}`. Give that field a `Factory`."
        for name in attrs.fields_dict(game)
        if (value := getattr(first, name, None)) is getattr(second, name, None) and value.__hash__ is None
    }
