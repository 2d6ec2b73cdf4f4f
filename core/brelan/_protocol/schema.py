"""The whole protocol as one JSON Schema, made from the classes that the server itself uses."""

from typing import Any

from brelan._protocol.replies import OKS, Error, Notice, Update
from brelan._protocol.requests import PROTOCOL, REQUESTS
from brelan._schema import json_schema


def _message(kind: str, cls: type | None, *, with_id: bool) -> dict[str, Any]:
    schema: dict[str, Any] = json_schema(cls) if cls else {"type": "object", "properties": {}, "required": []}
    envelope = {"type": {"const": kind}} | ({"id": {"type": "integer"}} if with_id else {})
    return schema | {
        "properties": envelope | schema["properties"],
        "required": [*envelope, *schema["required"]],
    }


def protocol_schema() -> dict[str, Any]:
    requests = {name: _message(name, cls, with_id=True) for name, cls in REQUESTS.items()}
    answers = {f"{name}_ok": _message("ok", OKS.get(name), with_id=True) for name in REQUESTS}
    answers |= {
        name: _message(name, cls, with_id=False)
        for name, cls in [("error", Error), ("update", Update), ("notice", Notice)]
    }
    sides = {
        side: {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in messages]}
        for side, messages in [("from_client", requests), ("from_server", answers)]
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Brelan protocol {PROTOCOL}",
        "anyOf": [{"$ref": f"#/$defs/{side}"} for side in sides],
        "$defs": sides | requests | answers,
    }
