"""JSON Schema from attrs classes, for option forms, rule parameters and the protocol's messages."""

import inspect
import types
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from brelan._text import Text
from brelan._typed import to_data

_SCALARS: dict[object, str] = {
    str: "string",
    Text: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


def json_schema(cls: Any) -> dict[str, Any]:
    """The JSON Schema of a type. An attrs field adds to its own with `metadata={"schema": {...}}`."""
    origin, members = get_origin(cls), get_args(cls)
    if cls in _SCALARS:
        return {"type": _SCALARS[cls]}
    if origin is Literal:
        return {"type": _SCALARS[type(members[0])], "enum": list(members)}
    if origin in (Union, types.UnionType):
        return {"anyOf": [json_schema(member) for member in members]}
    if origin in (list, tuple, set, frozenset):
        return {"type": "array", "items": json_schema(members[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": json_schema(members[1])}
    return _record(cls) if attrs.has(cls) else {}


def _record(cls: type) -> dict[str, Any]:
    fields = attrs.fields(attrs.resolve_types(cls))
    properties = {}
    for field in fields:
        schema = json_schema(field.type) | field.metadata.get("schema", {})
        if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
            schema["default"] = to_data(field.default)
        properties[field.name] = schema
    required = [field.name for field in fields if field.default is attrs.NOTHING]
    described = {"description": inspect.cleandoc(cls.__doc__)} if cls.__doc__ else {}
    return {"type": "object", **described, "properties": properties, "required": required}
