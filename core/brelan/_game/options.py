"""What a host chooses when creating a table."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import attrs
from attrs import field, frozen

from brelan._text import Text

T = TypeVar("T")


def option(
    default: T,
    title: Text,
    *,
    minimum: float | None = None,
    maximum: float | None = None,
    live: bool = False,
    secret: bool = False,
) -> T:
    """A field of a game's options or of a rule's `Params`; clients build their forms from it.

    The host may change a `live` option during the game. A `secret` one stays out of the view.
    """

    def in_range(_: object, attribute: "attrs.Attribute[Any]", value: Any) -> None:
        if minimum is not None and value < minimum:
            raise ValueError(f"`{attribute.name}` must be at least {minimum}, not {value}")
        if maximum is not None and value > maximum:
            raise ValueError(f"`{attribute.name}` must be at most {maximum}, not {value}")

    schema = {"title": title, "minimum": minimum, "maximum": maximum, "live": live or None}
    metadata = {"schema": {k: v for k, v in schema.items() if v is not None}, "live": live, "secret": secret}
    return field(default=default, validator=in_range, metadata=metadata, kw_only=True)


@frozen
class Options:
    """The options of every game. Subclass it, with `@attrs.frozen`, to add more or to change a default."""

    turn_seconds: float = option(
        0, Text("Seconds per turn (0: no clock)", "Secondes par tour (0 : sans limite)"),
        minimum=0, maximum=86400, live=True,
    )  # fmt: skip
    bot_seconds: float = option(
        1, Text("A bot’s pause, in seconds", "Pause d’un robot, en secondes"),
        minimum=0, maximum=60, live=True,
    )  # fmt: skip
    away_seconds: float = option(
        5, Text("Seconds to wait for a lost connection", "Secondes d’attente après une déconnexion"),
        minimum=0, maximum=86400, live=True,
    )  # fmt: skip
    deal: dict[str, Any] | None = option(None, Text("Fixed first deal", "Première donne fixée"), secret=True)


@frozen
class Preset:
    """Rules and options under one name. A rule is a name, or `{"name": ..., "params": {...}}`."""

    title: Text
    rules: Sequence[str | Mapping[str, Any]] = ()
    options: Mapping[str, Any] = field(factory=dict)
    extends: str | None = None


def shown_options(options: Options) -> dict[str, Any]:
    fields = attrs.fields(type(options))
    return attrs.asdict(
        options, filter=lambda field, _: field not in fields or not field.metadata.get("secret")
    )
