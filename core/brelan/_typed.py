"""Between attrs classes and plain data: trusting for our own saved state, exact for anyone's input."""

import math
import types
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from typing import Any, TypeVar, get_args, get_origin, is_typeddict

import attrs
import cattrs
import cattrs.cols
from cattrs.gen import make_dict_structure_fn, typeddicts
from cattrs.preconf.msgpack import make_converter

from brelan import _hints as hints
from brelan._errors import Refused
from brelan._text import Text, no_such, quote

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_MAPPINGS: tuple[object, ...] = (dict, Counter, Mapping, MutableMapping)

_saved = make_converter()
_saved.register_unstructure_hook(Text, lambda text: text)
_saved.register_structure_hook(Text, lambda text, _: text)


def to_data(value: object) -> Any:
    """An attrs instance as dicts, lists and plain values, fit for a job or an event."""
    return _saved.unstructure(value)


def from_saved(data: object, cls: type[T]) -> T:
    return _saved.structure(data, cls)


class Unfit(ValueError):
    """A value is refused, for a reason that a player may read."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason.en)
        self.reason = reason


class _Expected(Unfit):
    def __init__(self, what: Text, value: object) -> None:
        told = Text("must be {what}, not {value}", "doit être {what}, et non {value}")
        super().__init__(told.format(what=what, value=quote(value)))


def _exactly(cls: type, what: Text) -> Hook:
    def check(value: object, hint: object) -> object:
        if type(value) is cls and hint is cls:
            return value
        # cattrs sends a `StrEnum` or an `IntEnum` here, by its base class.
        if hints.choices(hint) is not None:
            return _one_of(hint)(value, hint)
        if not isinstance(value, cls) or (isinstance(value, bool) and cls is not bool):
            raise _Expected(what, value)
        return value

    return check


def _number(value: object, _: object) -> float:
    if not isinstance(value, int | float) or isinstance(value, bool) or not math.isfinite(value):
        raise _Expected(Text("a number", "un nombre"), value)
    return value


def _float(value: object, _: object) -> float:
    return float(_number(value, _))


def _one_of(hint: object) -> Hook:
    """For a `Literal` or an enum, whose members may come as they are or as their values."""
    choices = hints.choices(hint) or ()
    spellings = [(spelt, choice) for choice in choices for spelt in (hints.plain(choice), choice)]

    def check(value: object, _: object) -> object:
        for spelt, choice in spellings:
            if type(value) is type(spelt) and value == spelt:
                return choice
        raise _Expected(
            Text("one of {all}", "parmi {all}").format(
                all=", ".join(repr(hints.plain(choice)) for choice in choices)
            ),
            value,
        )

    return check


def _text(value: object, _: object) -> Text:
    if isinstance(value, str | Text):
        return value if isinstance(value, Text) else Text(value)
    words = value if isinstance(value, dict) else {}
    if not words or not set(words) <= {"en", "fr"} or not all(type(w) is str for w in words.values()):
        raise _Expected(
            Text("text, or a map with `en` and `fr`", "un texte, ou une table avec `en` et `fr`"), value
        )
    return Text(words.get("en") or words.get("fr", ""), words.get("fr", ""))


def _shaped(hook: Hook, shapes: tuple[type, ...], what: Text) -> Hook:
    def check(value: object, cls: object) -> object:
        if not isinstance(value, shapes):
            raise _Expected(what, value)
        return hook(value, cls)

    return check


def _part(converter: cattrs.Converter, values: Sequence[object], index: int, cls: Any) -> object:
    """One place of a tuple. A failure is noted with its index, as cattrs does for a list."""
    try:
        return converter.structure(values[index], cls)
    except (ValueError, cattrs.BaseValidationError) as failure:
        failure.add_note(cattrs.IterableValidationNote(f"at {index}", index, cls))
        raise cattrs.IterableValidationError("in a tuple", [failure], tuple) from None


def _exact_converter(*, forbid_extra_keys: bool, number: Hook = _number) -> cattrs.Converter:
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
        return _shaped(hook, (dict, Mapping), Text("a map", "une table"))

    def typed_dict(cls: type) -> Hook:
        hook: Hook = typeddicts.make_dict_structure_fn(
            cls, converter, _cattrs_forbid_extra_keys=forbid_extra_keys
        )
        return _shaped(hook, (Mapping,), Text("a map", "une table"))

    def sequence(cls: type) -> Hook:
        made, item = hints.list_parts(cls) or (list, Any)
        listed: Any = types.GenericAlias(list, (item,))
        items = factories.list_structure_factory(listed, converter)
        return _shaped(
            lambda value, _: made(items(value, listed)), (list, tuple, made), Text("a list", "une liste")
        )

    def fixed_tuple(cls: Any) -> Hook:
        places = hints.tuple_parts(cls) or ()
        make = cls._make if hints.is_named_tuple(cls) else tuple

        def check(value: object, _: object) -> object:
            if not isinstance(value, list | tuple) or len(value) != len(places):
                raise _Expected(Text("a list of {n}", "une liste de {n}").format(n=len(places)), value)
            return make(_part(converter, value, index, place) for index, place in enumerate(places))

        return check

    def mapping(cls: type) -> Hook:
        key, value = hints.map_parts(cls) or (Any, Any)
        if cls == dict[str, Any]:
            return _shaped(lambda given, _: given, (dict,), Text("a map", "une table"))
        made = Counter if get_origin(cls) is Counter else dict
        mapped: Any = types.GenericAlias(dict, (key, value))
        entries = factories.mapping_structure_factory(mapped, converter)
        return _shaped(lambda given, _: made(entries(given, mapped)), (Mapping,), Text("a map", "une table"))

    register = converter.register_structure_hook_factory
    register(lambda cls: hints.is_record(cls) and cls is not Text, record)
    register(is_typeddict, typed_dict)
    register(lambda cls: hints.list_parts(cls) is not None, sequence)
    register(lambda cls: hints.tuple_parts(cls) is not None, fixed_tuple)
    register(lambda cls: cls in _MAPPINGS or get_origin(cls) in _MAPPINGS, mapping)
    register(hints.is_union, union)
    register(lambda cls: hints.choices(cls) is not None, _one_of)
    converter.register_structure_hook(str, _exactly(str, Text("text", "un texte")))
    converter.register_structure_hook(int, _exactly(int, Text("a whole number", "un entier")))
    converter.register_structure_hook(bool, _exactly(bool, Text("true or false", "true ou false")))
    converter.register_structure_hook(float, number)
    converter.register_structure_hook(Text, _text)
    return converter


_closed = _exact_converter(forbid_extra_keys=True)
_open = _exact_converter(forbid_extra_keys=False)
_accepted = _exact_converter(forbid_extra_keys=False, number=_float)


def _complaints(error: BaseException, path: str) -> Iterator[Text]:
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
        known = attrs.fields_dict(error.cl) if attrs.has(error.cl) else error.cl.__annotations__
        what = (
            Text("key in `{path}` named", "clé dans `{path}` nommée").format(path=path)
            if path
            else Text("key named", "clé nommée")
        )
        yield no_such(what, str(min(error.extra_fields, key=str)), known)
    else:
        yield complaint(error, path)


def complaint(error: BaseException, path: str) -> Text:
    """What is wrong with one value, as a sentence."""
    if isinstance(error, KeyError):
        return Text("`{path}` is missing.", "Il manque `{path}`.").format(path=path)
    if isinstance(error, _Expected):
        return Text("`{path}` {why}.").format(path=path or Text("The value", "La valeur"), why=error.reason)
    why = (
        error.reason if isinstance(error, Unfit) else str(error.args[0] if error.args else error).rstrip(".")
    )
    told = Text("In `{path}`: {why}.", "Dans `{path}` : {why}.") if path else Text("{why}.")
    return told.format(path=path, why=why)


def _read(converter: cattrs.Converter, data: object, cls: type[T], path: str) -> T:
    try:
        return converter.structure(data, cls)
    except (ValueError, cattrs.BaseValidationError) as error:
        raise Refused("bad_request", Text(" ").join(list(_complaints(error, path))[:3])) from None


def from_data(data: object, cls: type[T], path: str = "") -> T:
    """Read plain data as an attrs class, exactly: a wrong type or an unknown key is `Refused` by name."""
    return _read(_closed, data, cls, path)


def from_message(data: object, cls: type[T]) -> T:
    """As `from_data`, but unknown keys are ignored, as the protocol asks."""
    return _read(_open, data, cls, "")


def from_accepted(data: object, cls: type[T]) -> T:
    """Read what `from_data` once accepted, and was stored as it came.

    A key that the class has dropped since is ignored, and a whole number given for a `float` becomes one.
    """
    return _accepted.structure(data, cls)
