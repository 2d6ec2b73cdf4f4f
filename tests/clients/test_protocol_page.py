"""docs/protocol.md names every message and field, and its exchange is what a server really says."""

import json
import re
import socket
from typing import get_args

import attrs
import msgpack
import pytest

from brelan._errors import Code
from brelan._game.offers import match
from brelan._game.sentences import CORE_TEXTS
from brelan._protocol import replies, requests
from brelan._table.views import _TABLE_KEYS
from brelan.server import GameResult, PlayerResult
from tests.support.server import ROOT

PAGE = (ROOT / "docs" / "protocol.md").read_text()
LISTINGS = {
    "games": replies.GameListing,
    "presets": replies.PresetListing,
    "bots": replies.Named,
    "tables": replies.TableListing,
    "installed rules": replies.InstalledRule,
    "loaded rules": replies.LoadedRule,
    "moves": replies.FiredMove,
    "steps": replies.ReplayStep,
    "links": replies.LobbyLink,
    "results": GameResult,
    "a result's players": PlayerResult,
}
MESSAGES = {"error": replies.Error, "update": replies.Update, "notice": replies.Notice}


def rows(heading):
    """The rows of the tables whose first column has this heading, by their first cell."""
    tables = re.findall(rf"^\| {heading} \|.*\n\|---.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    cells = [[cell.strip() for cell in row.split("|")[1:-1]] for row in "".join(tables).splitlines()]
    return {row[0].strip("`"): row[1:] for row in cells}


def written(cell):
    return re.findall(r"`(\w+\??)`", cell)


def declared(cls):
    fields = attrs.fields(cls) if cls else ()
    return sorted(field.name + "?" * (field.default is not attrs.NOTHING) for field in fields)


def test_each_request_is_there_with_its_fields_and_its_ok():
    documented = rows("request")
    assert documented.keys() == requests.REQUESTS.keys()
    for name, cls in requests.REQUESTS.items():
        implied = ["table", "host_token?"] if issubclass(cls, requests.AsHost) else []
        assert sorted(written(documented[name][0]) + implied) == declared(cls), name
        assert sorted(written(documented[name][1])) == declared(replies.OKS.get(name)), name


def test_all_that_the_server_sends_is_there_with_its_fields():
    documented = rows("one of") | rows("message")
    for name, cls in (LISTINGS | MESSAGES).items():
        assert sorted(written(documented[name][0])) == declared(cls), name
    classes = {cls for cls in vars(replies).values() if attrs.has(cls) and cls.__module__ == replies.__name__}
    assert classes | {GameResult, PlayerResult} == {
        *LISTINGS.values(),
        *MESSAGES.values(),
        *replies.OKS.values(),
    }


def test_each_code_event_notice_and_view_key_is_there():
    assert rows("code").keys() == set(get_args(Code))
    assert rows("kind").keys() == {*CORE_TEXTS, *get_args(attrs.fields(replies.Notice).kind.type)}
    assert {key for cell in rows("key") for key in re.findall(r"\w+", cell)} >= _TABLE_KEYS


@pytest.mark.parametrize(
    "row", rows("choice").values(), ids=lambda row: json.loads(row[0].strip("`"))["type"]
)
def test_each_action_fits_its_offer(row):
    offer, action = (json.loads(cell.strip("`")) for cell in row)
    assert match([offer], action) == action


def excerpt(real, shown):
    """What is left of a real value once the keys that the page leaves out are taken away."""
    if isinstance(real, dict) and isinstance(shown, dict):
        return {key: excerpt(real.get(key), value) for key, value in shown.items()}
    if isinstance(real, list) and isinstance(shown, list) and shown[-1:] == ["…"]:
        real = [*real[: len(shown) - 1], "…"]
    if isinstance(real, list) and isinstance(shown, list) and len(real) == len(shown):
        return [excerpt(*pair) for pair in zip(real, shown, strict=True)]
    return real


def test_the_exchange_is_real(server):
    lines = re.findall(r"^([→←]) (.*(?:\n  .*)*)", PAGE, re.MULTILINE)
    assert len(lines) > 20
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        stream = connection.makefile("rb")
        for arrow, text in lines:
            shown = json.loads(text)
            if arrow == "→":
                body = msgpack.packb(shown)
                connection.sendall(len(body).to_bytes(4) + body)
            else:
                assert excerpt(msgpack.unpackb(stream.read(int.from_bytes(stream.read(4)))), shown) == shown
