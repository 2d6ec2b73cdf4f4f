"""What a host chooses when creating a table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

import attrs
from attrs import field, frozen

from brelan._bounds import bounds_apply
from brelan._errors import Refused
from brelan._text import Text
from brelan._typed import Unfit, complaint, to_data

T = TypeVar("T")


@frozen
class _Bounds:
    """An attrs validator. None is within any bounds: whether a field may be None is for its type to say."""

    minimum: float | None
    maximum: float | None
    longest: int | None
    most_items: int | None

    def __call__(self, _: object, attribute: "attrs.Attribute[Any]", value: Any) -> None:
        if value is None or not bounds_apply():
            return
        name = attribute.name
        if self.minimum is not None and value < self.minimum:
            raise Unfit(
                Text(
                    "`{name}` must be at least {least}, not {value}",
                    "`{name}` doit valoir au moins {least}, et non {value}",
                ).format(name=name, least=self.minimum, value=value)
            )
        if self.maximum is not None and value > self.maximum:
            raise Unfit(
                Text(
                    "`{name}` must be at most {most}, not {value}",
                    "`{name}` doit valoir au plus {most}, et non {value}",
                ).format(name=name, most=self.maximum, value=value)
            )
        if self.most_items is not None and len(value) > self.most_items:
            raise Unfit(
                Text(
                    "`{name}` must have at most {most} items, not {count}",
                    "`{name}` doit avoir {most} éléments au plus, et non {count}",
                ).format(name=name, most=self.most_items, count=len(value))
            )
        if self.longest is not None and (length := _longest_text(value)) > self.longest:
            raise Unfit(
                Text(
                    "a text in `{name}` must have at most {most} characters, not {count}",
                    "un texte de `{name}` doit avoir {most} caractères au plus, et non {count}",
                ).format(name=name, most=self.longest, count=length)
            )


def _longest_text(value: object) -> int:
    if isinstance(value, Text):
        return max(len(value.en), len(value.fr))
    if isinstance(value, list | tuple | set | frozenset):
        return max(map(_longest_text, value), default=0)
    return len(value) if isinstance(value, str) else 0


def option(
    default: T,
    title: Text,
    *,
    minimum: float | None = None,
    maximum: float | None = None,
    longest: int | None = None,
    most_items: int | None = None,
    live: bool = False,
    secret: bool = False,
) -> T:
    """A field of a game's options or of a rule's `Params`; clients build their forms from it.

    Anyone who can open a table chooses its value, so bound it: a number by `minimum` and `maximum`, a list
    by `most_items`, and a text, or each text of a list, by `longest`. A stored table keeps a value that a
    later bound would refuse.

    The host may change a `live` option during the game. A `secret` one stays out of the view.
    """

    bounds = _Bounds(minimum, maximum, longest, most_items)
    schema = {
        "title": title,
        "minimum": minimum,
        "maximum": maximum,
        "maxLength": longest,
        "maxItems": most_items,
        "live": live or None,
    }
    metadata = {"schema": {k: v for k, v in schema.items() if v is not None}, "live": live, "secret": secret}
    return field(default=default, validator=bounds, metadata=metadata, kw_only=True)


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
    bot_hints: bool = option(
        False, Text("Players may ask a bot for a hint", "Les joueurs peuvent demander conseil à un robot"),
        live=True,
    )  # fmt: skip
    deal: dict[str, Any] | None = option(None, Text("Fixed first deal", "Première donne fixée"), secret=True)


@frozen
class Preset:
    """Rules and options under one name. A rule is a name, or `{"name": ..., "params": {...}}`."""

    title: Text
    rules: Sequence[str | Mapping[str, Any]] = ()
    options: Mapping[str, Any] = field(factory=dict)
    extends: str | None = None


def check_bounds(options: Options, names: Collection[str]) -> None:
    """Hold some fields to their bounds, in options that were read with the bounds lifted."""
    for attribute in attrs.fields(type(options)):
        if attribute.name in names and isinstance(attribute.validator, _Bounds):
            try:
                attribute.validator(options, attribute, getattr(options, attribute.name))
            except Unfit as error:
                raise Refused("bad_request", complaint(error, "options")) from None


def shown_options(options: Options) -> dict[str, Any]:
    secret = [field.name for field in attrs.fields(type(options)) if field.metadata.get("secret")]
    return {name: value for name, value in to_data(options).items() if name not in secret}
