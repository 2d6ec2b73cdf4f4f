"""However a WebSocket's bytes are cut up, and whatever its wording, it is told what TCP is."""

import json

import msgpack
import pytest
from wsproto import events

from brelan_clients import fill
from tests.support.web import WebSocket
from tests.support.wire import Raw


def greeted(server, **greeting):
    client = WebSocket(server)
    client.ask("hello", protocol=1, name="Ana", **greeting)
    return client


def ping(number, padding=0):
    return json.dumps({"type": "ping", "id": number, "padding": "é" * padding}, ensure_ascii=False)


def test_messages_of_every_length_are_read_in_order_from_one_write(snap_server):
    client = greeted(snap_server)
    paddings = [0, *range(38, 46), 9000, 32000]
    frames = [client.connection.send(events.TextMessage(ping(*each))) for each in enumerate(paddings)]
    client.socket.sendall(b"".join(frames))
    assert [client.read() for _ in paddings] == [{"type": "ok", "id": n} for n in range(len(paddings))]


def test_a_frame_may_come_in_two_parts_that_are_cut_anywhere(snap_server):
    client = greeted(snap_server)
    first, second = (client.connection.send(events.TextMessage(ping(n, 50))) for n in (1, 2))
    for cut in range(len(second)):
        client.socket.sendall(first + second[:cut])
        assert client.read()["id"] == 1
        client.socket.sendall(second[cut:])
        assert client.read()["id"] == 2


def test_a_message_may_come_in_fragments_with_a_ping_between_them(snap_server):
    client = greeted(snap_server)
    for piece in ("", ping(7)[:9]):
        client.emit(events.TextMessage(piece, message_finished=False))
    client.emit(events.Ping(b"there?"))
    client.emit(events.TextMessage(ping(7)[9:]))
    assert client.next_event() == events.Pong(b"there?")
    assert (client.read()["id"], client.ask("ping")["type"]) == (7, "ok")


def test_fragments_do_not_lift_the_limit_on_a_message(snap_server):
    client = greeted(snap_server)
    for _ in range(2):
        client.emit(events.TextMessage(" " * 40_000, message_finished=False))
    assert client.read()["code"] == "bad_frame"


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (b"\x81\x02{}", 1002),
        (b"\xc1\x82\0\0\0\0{}", 1002),
        (b"\x81\x82\0\0\0\0\xff\xfe", 1007),
        (b"\x01\x81\0\0\0\0{" + b"\x81\x82\0\0\0\0{}", 1002),
        (b"\x88\x82\0\0\0\0\x03\xe8", 1000),
    ],
    ids=["unmasked", "reserved bit", "not UTF-8", "a message inside another", "a goodbye"],
)
def test_it_closes_as_the_standard_says(snap_server, frames, code):
    client = greeted(snap_server)
    client.socket.sendall(frames)
    assert (client.next_event().code, client.socket.recv(1)) == (code, b"")


@pytest.mark.parametrize("game", ["tarot", "mao"])
def test_each_wording_gets_the_updates_that_a_late_comer_is_told_of(server, game):
    """A whole update is worded by itself, so it is the yardstick for those that a step shares out."""
    host = Raw(server)
    made = host.ok("create", game=game, options={"turn_seconds": 0})
    wordings = [(False, "en", True), (False, "fr", True), (True, "fr", False), (True, "en", False)]
    players = []
    for binary, language, text in wordings:
        client = WebSocket(server)
        client.ask("hello", binary=binary, protocol=1, name="Ana", language=language, text=text)
        client.token = client.ask("join", table=made["table"])["token"]
        players.append(client)
    host.ok("start", **made)
    for _ in range(5):
        for client in players:
            client.ask("ping")
            if offers := client.view["actions"]:
                client.emit(
                    events.Message(msgpack.packb({"type": "act", "id": 1, "action": fill(offers[0])}))
                )
                client.reply()
    host.ok("pause", **made)
    late_comers = []
    for client, (_, language, text) in zip(players, wordings, strict=True):
        client.ask("ping")
        late = Raw(server, language=language, text=text)
        late.ok("join", table=made["table"], token=client.token)
        assert len(late.events) > 8
        late_comers.append(late)  # it stays, as leaving would change the next one's view
        assert (client.events, client.view) == (late.events, late.view)
