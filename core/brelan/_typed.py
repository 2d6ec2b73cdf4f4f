"""Between attrs classes and plain data: trusting for our own saved state, exact for anyone's input."""

import math
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
import cattrs
import cattrs.cols
from cattrs.gen import make_dict_structure_fn
from cattrs.preconf.msgpack import make_converter

from brelan._errors import Refused
from brelan._text import Text, quote, unknown

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_saved = make_converter()
_saved.register_unstructure_hook(Text, lambda text: text)
_saved.register_structure_hook(Text, lambda text, _: text)


def to_data(value: object) -> Any:
    """An attrs instance as dicts, lists and plain values, fit for a job or an event."""
    return _saved.unstructure(value)


def from_saved(data: object, cls: type[T]) -> T:
    return _saved.structure(data, cls)


class _Expected(ValueError):
    def __init__(self, what: str, value: object) -> None:
        super().__init__(f"must be {what}, not {quote(value)}")


def _exactly(cls: type, what: str) -> Hook:
    def check(value: object, _: object) -> object:
        if type(value) is not cls:
            raise _Expected(what, value)
        return value

    return check


def _number(value: object, _: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not math.isfinite(value):
        raise _Expected("a number", value)
    return value


def _one_of(value: object, literal: object) -> object:
    choices = get_args(literal)
    if any(type(value) is type(choice) and value == choice for choice in choices):
        return value
    raise _Expected("one of " + ", ".join(map(repr, choices)), value)


def _text(value: object, _: object) -> Text:
    if isinstance(value, str | Text):
        return value if isinstance(value, Text) else Text(value)
    words = value if isinstance(value, dict) else {}
    if not words or not set(words) <= {"en", "fr"} or not all(type(w) is str for w in words.values()):
        raise _Expected("text, or a map with `en` and `fr`", value)
    return Text(words.get("en") or words.get("fr", ""), words.get("fr", ""))


def _shaped(hook: Hook, shapes: tuple[type, ...], what: str) -> Hook:
    def check(value: object, cls: object) -> object:
        if not isinstance(value, shapes):
            raise _Expected(what, value)
        return hook(value, cls)

    return check


def _origin(cls: object) -> object:
    return get_origin(cls)


def _list_of(item: object) -> Any:
    return types.GenericAlias(list, (item,))


def _exact_converter(*, forbid_extra_keys: bool) -> cattrs.Converter:
    """cattrs coerces by default ("no" to True, None to "None"); this converter never does."""
    converter = cattrs.Converter()
    factories = cattrs.cols

    def union(cls: object) -> Hook:
        members = [member for member in get_args(cls) if member is not type(None)]
        hooks = [(converter.get_structure_hook(member), member) for member in members]
        optional = len(members) < len(get_args(cls))

        def first_that_fits(value: object, _: object) -> object:
            if value is None and optional:
                return None
            failures = []
            for hook, member in hooks:
                try:
                    return hook(value, member)
                except (ValueError, cattrs.BaseValidationError) as failure:
                    failures.append(failure)
            # A complaint about the inside of a value says more than one about its shape.
            raise next((f for f in failures if not isinstance(f, _Expected)), failures[0])

        def unless_none(value: object, _: object) -> object:
            return None if value is None else hooks[0][0](value, members[0])

        return unless_none if len(members) == 1 else first_that_fits

    def record(cls: type) -> Hook:
        hook: Hook = make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=forbid_extra_keys)
        return _shaped(hook, (dict, Mapping), "a map")

    def sequence(cls: type) -> Hook:
        origin: Any = get_origin(cls)
        items = factories.list_structure_factory(_list_of(get_args(cls)[0]), converter)
        return _shaped(lambda value, _: origin(items(value, _)), (list, tuple), "a list")

    def mapping(cls: type) -> Hook:
        if get_args(cls) == (str, Any):
            return _exactly(dict, "a map")
        return _shaped(factories.mapping_structure_factory(cls, converter), (Mapping,), "a map")

    register = converter.register_structure_hook_factory
    register(lambda cls: attrs.has(cls) and cls is not Text, record)
    register(lambda cls: _origin(cls) in (list, tuple, set, frozenset), sequence)
    register(lambda cls: _origin(cls) is dict, mapping)
    register(lambda cls: _origin(cls) in (Union, types.UnionType), union)
    converter.register_structure_hook_func(lambda cls: _origin(cls) is Literal, _one_of)
    converter.register_structure_hook(str, _exactly(str, "text"))
    converter.register_structure_hook(int, _exactly(int, "a whole number"))
    converter.register_structure_hook(bool, _exactly(bool, "true or false"))
    converter.register_structure_hook(float, _number)
    converter.register_structure_hook(Text, _text)
    return converter


_closed = _exact_converter(forbid_extra_keys=True)
_open = _exact_converter(forbid_extra_keys=False)


def _complaints(error: BaseException, path: str) -> Iterator[str]:
    if isinstance(error, cattrs.ClassValidationError):
        in_fields, others = error.group_exceptions()
        for inner, note in in_fields:
            yield from _complaints(inner, f"{path}.{note.name}" if path else note.name)
        for inner in others:
            yield from _complaints(inner, path)
    elif isinstance(error, cattrs.IterableValidationError):
        in_items, others = error.group_exceptions()
        for inner, place in in_items:
            yield from _complaints(inner, f"{path}[{quote(place.index)}]")
        for inner in others:
            yield from _complaints(inner, path)
    elif isinstance(error, cattrs.ForbiddenExtraKeysError):
        known = attrs.fields_dict(error.cl)
        where = f" in `{path}`" if path else ""
        yield unknown(f"key{where} named", str(min(error.extra_fields, key=str)), known)
    elif isinstance(error, KeyError):
        yield f"`{path}` is missing."
    elif isinstance(error, _Expected):
        yield f"`{path or 'The value'}` {error}."
    else:
        complaint = str(error.args[0] if error.args else error).rstrip(".")
        yield f"In `{path}`: {complaint}." if path else f"{complaint}."


def _read(converter: cattrs.Converter, data: object, cls: type[T], path: str) -> T:
    try:
        return converter.structure(data, cls)
    except (ValueError, cattrs.BaseValidationError) as error:
        raise Refused("bad_request", " ".join(list(_complaints(error, path))[:3])) from None


def from_data(data: object, cls: type[T], path: str = "") -> T:
    """Read plain data as an attrs class, exactly: a wrong type or an unknown key is `Refused` by name."""
    return _read(_closed, data, cls, path)


def from_message(data: object, cls: type[T]) -> T:
    """As `from_data`, but unknown keys are ignored, as the protocol asks."""
    return _read(_open, data, cls, "")
