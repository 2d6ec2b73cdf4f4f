"""A whole game on a real server."""

from contextlib import AsyncExitStack

import trio

from brelan_clients import connect, fill
from tests.tarot.tables import dealt, run_of


async def test_five_play_to_the_end_and_a_poignee_loaded_in_mid_deal_binds_from_the_next(server):
    # Seat 4 plays last to the first trick, after the rule is loaded, and has the trumps for a poignée.
    options = {"deals": 2, "pause_seconds": 0, "deal": dealt("", "", "", "", run_of("10T", "21T"))}
    offered, rules_in_force = set(), {}

    async def sit_down(client):
        while True:
            await client.until(lambda view: view["actions"] or view["phase"] == "finished")
            view = client.view
            if view["phase"] == "finished":
                return
            offered.update((view["deal"], offer["type"]) for offer in view["actions"])
            rules_in_force[view["deal"]] = view["rules"]
            action = fill(view["actions"][0])
            if action["type"] == "bid":
                action["contract"] = "garde" if client.seat == 0 else "pass"
            if (view["deal"], view["phase"], view["counts"]) == (1, "play", [14, 15, 15, 15, 15]):
                await client.request("load_rule", **table, rule="poignee")
            await client.act(action)

    with trio.fail_after(60):
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(connect(server.url, name=name)) for name in "ABCDE"]
            table = await clients[0].create("tarot", seats=5, options=options)
            for client in clients:
                await client.join(table["table"])
            await clients[0].request("start", **table)
            async with trio.open_nursery() as nursery:
                for client in clients:
                    nursery.start_soon(sit_down, client)

    assert rules_in_force == {1: [], 2: ["poignee"]}
    assert (1, "poignee") not in offered
    for client in clients:
        first, second = (event["scores"] for event in client.events if event["kind"] == "scored")
        assert client.view["scores"] == [one + other for one, other in zip(first, second, strict=True)]
        assert sum(client.view["scores"]) == 0
