"""The SDK against real servers, some of which die, and through a relay that loses messages."""

import re
import socket
import ssl
import sys
from contextlib import asynccontextmanager
from random import Random

import pytest
import trio
import trustme

import brelan_clients
from brelan_clients import Refused, Unreachable, Unseated, connect, fill
from brelan_clients._sdk import client as client_module
from brelan_clients._sdk import link
from tests.clients.relay import Relay, listen
from tests.support.server import ROOT

DRAW = {"type": "draw"}


@pytest.fixture(autouse=True)
async def deadline(nursery):
    async def expire():
        await trio.sleep(60)
        raise TimeoutError

    nursery.start_soon(expire)


async def eights_against_a_bot(client):
    host = await client.create("eights", options={"bot_seconds": 0, "deals": 0})
    await client.join(host["table"])
    await client.request("add_bot", **host)
    await client.request("start", **host)
    return host


def draws(client):
    return sum(event["kind"] == "drew" and event["seat"] == 0 for event in client.events)


@asynccontextmanager
async def relayed(server, nursery):
    relay = Relay(server.port)
    async with connect(await listen(nursery, relay.serve), name="Ana") as client:
        yield client, relay


@pytest.mark.parametrize("mishap", ["request lost", "reply lost", "unavailable"])
async def test_an_action_is_applied_once_whatever_befalls_it(server, nursery, mishap):
    async with relayed(server, nursery) as (client, relay):
        await eights_against_a_bot(client)
        relay.mishaps["act"] = mishap
        for _ in range(2):
            await client.until(lambda view: view["actions"])
            await client.act(DRAW)
        assert [request["n"] for request in relay.requests if request["type"] == "act"] == [1, 1, 2]
        assert (draws(client), len(client.view["hand"])) == (2, 7)


async def test_a_retried_create_or_join_makes_one_table_and_one_seat(server, nursery):
    async with relayed(server, nursery) as (client, relay):
        relay.mishaps = {"create": "reply lost", "join": "reply lost"}
        host = await client.create("eights")
        await client.join(host["table"].lower())
        keys = [request["key"] for request in relay.requests if request["type"] == "create"]
        assert keys == [keys[0]] * 2
        assert (client.table, len(client.view["players"])) == (host["table"], 1)
        assert [event["kind"] for event in client.events] == ["joined"]


async def test_a_request_that_is_unsafe_to_repeat_is_not_repeated(server, nursery):
    async with relayed(server, nursery) as (client, relay):
        host = await client.create("eights")
        relay.mishaps["add_bot"] = "reply lost"
        with pytest.raises(Refused, match="may or may not") as refusal:
            await client.request("add_bot", **host)
        await client.watch(host["table"])
        assert (refusal.value.code, len(client.view["players"])) == ("unavailable", 1)


async def test_the_action_after_a_cancelled_one_counts_and_a_silent_link_is_dropped(
    server, nursery, monkeypatch
):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 0.3)
    async with relayed(server, nursery) as (client, relay):
        await eights_against_a_bot(client)
        relay.mishaps["act"] = "held"
        async with trio.open_nursery() as impatient:
            impatient.start_soon(client.act, DRAW)
            await relay.holding.wait()
            impatient.cancel_scope.cancel()
        await client.until(lambda view: view["actions"] and len(view["hand"]) == 6)
        await client.act(DRAW)
        assert draws(client) == 2


@pytest.mark.long
async def test_play_goes_on_through_a_killed_server_with_no_event_lost_or_doubled(serve, server):
    own = serve(site=server.site)
    async with connect(own.url, name="Ana") as ana, connect(own.url, name="Eve") as eve:
        host = await eights_against_a_bot(ana)
        await eve.watch(host["table"])
        await ana.act(DRAW)
        await ana.until(lambda view: view["actions"])
        own.kill()
        await ana.until(lambda _: not ana.connected)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(ana.act, DRAW)
            await trio.to_thread.run_sync(own.start)
        await ana.until(lambda view: view["actions"])
        await eve.until(lambda view: view["turn"] == [0] and view["counts"][0] == 7)
        async with connect(own.url, name="Late") as late:
            await late.watch(host["table"])
            assert list(ana.events) == list(eve.events) == list(late.events)
        assert draws(ana) == 2

    async with connect(own.url, name="Ana", patience=0.1) as ana:
        await ana.watch(host["table"])
        own.kill()
        with pytest.raises(Unreachable, match="lost"):
            await ana.next_event("never")


async def test_a_seat_opened_elsewhere_is_not_taken_back(server):
    async with connect(server.url, name="Ana") as first, connect(server.url, name="Ana") as second:
        host = await eights_against_a_bot(first)
        await first.act(DRAW)
        await second.join(host["table"], first.token)
        with pytest.raises(Unseated, match="somewhere else"):
            await first.next_event("never")
        first._connection._link.hang_up()
        await first.request("ping")
        await second.until(lambda view: view["actions"])
        await second.act(DRAW)
        assert (first.table, first.seat, draws(second), list(second.notices)) == (None, None, 2, [])
        assert (await first.next_notice())["kind"] == "unseated"


async def test_a_client_that_has_left_has_no_seat_until_it_comes_back(server):
    async with connect(server.url, name="Ana") as ana:
        host = await eights_against_a_bot(ana)
        token = ana.token
        await ana.leave()
        assert (ana.table, ana.seat, ana.token) == (None, None, None)
        await ana.join(host["table"], token)
        assert ana.seat == 0


async def test_a_token_that_was_revoked_meanwhile_unseats(server):
    async with connect(server.url, name="Ana") as ana, connect(server.url, name="Host") as other:
        host = await other.create("eights")
        await ana.join(host["table"])
        ana.token = "no longer the seat's"
        ana._connection._link.hang_up()
        assert "no seat" in (await ana.next_notice("unseated"))["message"]


async def test_a_person_keeps_their_seat_when_a_bot_moves_into_a_gap(server):
    async with connect(server.url, name="Ana") as ana, connect(server.url, name="Ben") as ben:
        host = await ana.create("eights", options={"bot_seconds": 0})
        await ana.join(host["table"])
        assert await ben.join(host["table"]) == 1
        await ana.request("add_bot", **host)
        await ana.leave()
        await ana.request("start", **host)
        await ben.until(lambda view: view["actions"])
        await ben.act(DRAW)
        assert ben.seat == 1
        assert [player["bot"] for player in ben.view["players"]] == [True, False]
        assert await ben.next_event("drew", seat=1)


async def test_a_refusal_uses_no_number_and_comes_out_ungrouped(server, monkeypatch):
    monkeypatch.setattr(client_module, "MAX_UNREAD", 2)

    async def slip():
        async with connect(server.url, name="Ana") as client:
            await eights_against_a_bot(client)
            with pytest.raises(Refused, match="at most 65536"):
                await client.act({"type": "x" * 70000})
            with pytest.raises(Refused) as refusal:
                await client.act({"type": "play", "card": "ZZ"})
            await client.act(DRAW)
            assert (refusal.value.code, len(client.view["hand"]), len(client.events)) == (
                "illegal_action",
                6,
                2,
            )
            await client.create("chess")

    with pytest.raises(Refused, match="chess"):
        await slip()


async def test_tls_and_a_password(serve, tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "pem")
    own = serve(env={"BRELAN_TLS_CERT": str(pem), "BRELAN_TLS_KEY": str(pem), "BRELAN_PASSWORD": "sesame"})
    url = f"tls://127.0.0.1:{own.port}"
    async with connect(url, name="Ana", ssl_context=trusting, password="sesame") as client:
        assert client.welcome["protocol"] == 1
    assert "password" in await failure(url, Refused, ssl_context=trusting)
    assert "not trusted" in await failure(url)
    assert "does not answer" in await failure(url.replace("tls", "tcp"))


async def failure(url, kind=Unreachable, **arguments):
    with pytest.raises(kind) as error:
        async with connect(url, name="Ana", **arguments):
            pass
    assert "\n" not in str(error.value)
    return str(error.value)


async def test_what_is_not_a_server_is_one_clear_error(nursery):
    async def babble(stream):
        await stream.receive_some()
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "connection refused" in await failure(f"127.0.0.1:{closed.getsockname()[1]}")
    assert "does not answer as a Brelan server" in await failure(await listen(nursery, babble))
    for url in ("http://127.0.0.1:1", "tcp://127.0.0.1:port", "tcp://", "tcp://a..b"):
        assert "tcp://HOST:PORT" in await failure(url)


async def test_fill_makes_each_kind_of_choice():
    picks = {"pick": 2, "of": ["2S", "3S", "4S"], "must": ["4S"]}
    offer = {
        "type": "t",
        "label": "T",
        "one": [5, 6],
        "some": picks,
        "n": {"min": 1, "max": 3},
        "say": {"text": 9},
    }
    assert fill(offer) == {"type": "t", "one": 5, "some": ["4S", "2S"], "n": 1}
    assert {fill(offer, Random(seed))["n"] for seed in range(30)} == {1, 2, 3}
    assert fill({"type": "t", "rule": {"form": {}}}) is fill({"type": "t", "x": {"new": 1}}) is None
    assert fill({"type": "t", "rule": {"form": {}}}, rule=3) == {"type": "t", "rule": 3}


PAGE = (ROOT / "docs" / "sdk.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(
    ("example", "printed"),
    list(
        zip(EXAMPLES, [r"points, for a target of", r"Ana s’assoit.\nbad_request .*at least 2"], strict=True)
    ),
    ids=["playing", "following"],
)
async def test_the_pages_examples_run(server, example, printed):
    done = await trio.run_process([sys.executable, "-c", example, server.url], capture_stdout=True)
    assert re.search(printed, done.stdout.decode())


async def test_every_public_name_is_on_the_page(server):
    async with connect(server.url, name="Ana") as client:
        names = [*brelan_clients.__all__, *(name for name in dir(client) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []
