"""Whether a table comes back from its saved form as it was."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import attrs

from brelan._check.faults import Fault
from brelan._errors import summary
from brelan._packing import pack, unpack
from brelan._table.rulebook import Shelf
from brelan._table.sitting import Sitting
from brelan._text import quote
from brelan._typed import from_saved, to_data

_PLAIN = (str, int, bool, bytes, type(None))


def _fields(value: Any) -> dict[str, Any] | None:
    if attrs.has(type(value)):
        return {field.name: getattr(value, field.name, None) for field in attrs.fields(type(value))}
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    return None


def _differences(path: str, was: Any, now: Any) -> Iterator[str]:
    if type(was) is type(now):
        if type(was) is list and all(type(item) in _PLAIN for item in was) and was == now:
            return
        if isinstance(was, list | tuple) and len(was) == len(now):
            for index, pair in enumerate(zip(was, now, strict=True)):
                yield from _differences(f"{path}[{index}]", *pair)
            return
        if isinstance(was, dict) and was.keys() == now.keys():
            for key in was:
                yield from _differences(f"{path}[{key!r}]", was[key], now[key])
            return
        if type(was) not in _PLAIN and (fields := _fields(was)) is not None:
            for name, value in fields.items():
                yield from _differences(f"{path}.{name}", value, getattr(now, name, None))
            return
    if was != now:
        yield f"`{path}` was {quote(was)}, and comes back as {quote(now)}."


def _kept(sitting: Sitting) -> dict[str, Any]:
    memories = {f"memory of {rule.name}": rule.memory for rule in sitting.table.rules}
    return {sitting.game_class.__name__: sitting.game} | memories


def _unsaveable(sitting: Sitting, error: Exception) -> str:
    for owner, kept in _kept(sitting).items():
        for name, value in (kept if isinstance(kept, dict) else _fields(kept) or {}).items():
            try:
                pack(value if isinstance(kept, dict) else to_data(value))
            except Exception as cause:
                return f"`{owner}.{name}` cannot be saved: {cause}."
    return f"The table cannot be saved: {summary(error)}."


def _unreadable(sitting: Sitting, error: Exception) -> str:
    game = sitting.game_class
    for field in attrs.fields(game) if sitting.game else ():  # type: ignore[arg-type]
        value = getattr(sitting.game, field.name)
        try:
            from_saved(unpack(pack(to_data(value))), field.type)
        except Exception:
            declared = field.type.__name__ if isinstance(field.type, type) else field.type
            holds = f"`{game.__name__}.{field.name}` holds {quote(value)}"
            return f"{holds}, which cannot be read back as {declared}."
    return f"The saved table cannot be read back: {summary(error)}."


def reopened(sitting: Sitting, shelf: Shelf) -> Sitting:
    """The same table, after a save and a restore."""
    try:
        saved = sitting.save()
    except Exception as error:
        raise Fault("saving", _unsaveable(sitting, error)) from None
    try:
        restored = Sitting.restore(saved, shelf)
    except Exception as error:
        raise Fault("saving", _unreadable(sitting, error)) from None
    again = _kept(restored)
    for owner, kept in _kept(sitting).items():
        for difference in _differences(owner, kept, again[owner]):
            raise Fault("saving", difference)
    return restored
