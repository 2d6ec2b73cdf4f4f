"""Seats, names, hosts and the player's key, in the terminal and the SDK."""

import re

import trio

from brelan_clients import connect
from brelan_clients._terminal.keys import kept_key, key_in
from tests.clients.window import window


def test_a_key_is_kept_for_each_server_and_name_and_is_read_from_a_link(tmp_path):
    key = kept_key("tcp://club:7852", "Ana", None)
    assert kept_key("tls://CLUB:7852", "Ana", None) == key
    assert key not in (kept_key("tcp://other:7852", "Ana", None), kept_key("tcp://club:7852", "Ben", None))
    assert (kept_key("tcp://club:7852", "Ana", "given"), kept_key("tcp://club:7852", "Ana", None)) == (
        "given",
        key,
    )
    assert {file.stat().st_mode & 0o777 for file in tmp_path.rglob("*.txt")} == {0o600}
    assert key_in(f"http://club:7853/t/BCDFGH#key={key}&name=Ana") == key


async def test_a_host_arranges_the_table_and_takes_it_to_another_device(server, tmp_path):
    flags = ["--server", server.url, "--plain", "--seats", "4", "--seat", "2"]
    async with (
        connect(server.url, name="Ben") as ben,
        connect(server.url, name="Ève") as eve,
        window("eights", *flags, XDG_STATE_HOME=str(tmp_path)) as ana,
    ):

        async def order(line, answer):
            ana.type(f"{line}<enter>")
            await ana.sees(answer)

        await ana.sees("You host table")
        code = re.search(r"table (\w{6})", ana.text)[1]
        assert [await ben.join(code, seat=3), await eve.join(code)] == [3, 0]
        await order("/seat 3", "Ben already has that seat")
        await order("/seat 1", "is now: Ève, Ana, Ben")
        await order("/swap 0 3", "is now: Ben, Ana, Ève")
        await order("/name Anaïs", "Ana is now called Anaïs")
        await order("/remove eve", "Ève leaves")
        await order("/lock", "locks the table")
        await order("/seat", "0 Ben, 1 Anaïs, 2 free, 3 free")
        await order("/readmit eve", "Kept out: -")
        await order("/look", r"Anaïs \(you, host\)")
        await order("/key", r"#key=\w")
        key = re.search(r"#key=(\w{32})", ana.text.replace("\n", ""))[1]
        assert ben.seat == 0

        async with connect(server.url, name="Ana", player_key=key) as laptop:
            assert (await laptop.join(code), laptop.token) == (1, None)
            await ana.sees("opened somewhere else")
            laptop._connection._link.hang_up()
            await laptop.request("start", table=code)
            with trio.fail_after(60):
                await laptop.until(lambda view: view.get("hand"))
