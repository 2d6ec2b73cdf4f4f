import pytest
import trio

from brelan_clients import connect
from tests.support.server import EXAMPLES


@pytest.mark.long
async def test_the_leader_follows_a_pack_that_was_installed_during_its_game(serve):
    server = serve()
    deal = {"hands": [["3C", "6C", "9H"], ["4C", "6H", "9D", "JD"]], "top": "5C"}
    with trio.fail_after(90):
        async with connect(server.url, name="Ana") as ana:
            table = await ana.create("mao", options={"deal": deal, "bot_seconds": 0, "turn_seconds": 0})
            await ana.join(table["table"])
            await ana.request("add_bot", **table)
            await ana.request("start", **table)
            await ana.act({"type": "play", "card": "3C"})
            await ana.next_event("played", seat=1)
            await trio.to_thread.run_sync(server.install, EXAMPLES / "brelan-pirates")
            await ana.request("load_rule", **table, rule="ahoy")
            await ana.act({"type": "play", "card": "6C", "say": "Ahoy, last card"})
            assert (await ana.next_event("said", seat=1))["words"] == "6 Knar, Ahoy"
