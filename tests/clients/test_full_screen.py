"""`brelan play` on a screen of 80 by 24, by its keys."""

import json
import os
import re
import signal
from pathlib import Path
from random import Random

import pytest
import trio

from brelan_clients import connect
from tests.clients.relay import Relay, listen
from tests.clients.window import KEYS, window

QUICK = ["-o", "bot_seconds=0"]


def strong_tarot_hand():
    hand = [f"{rank}T" for rank in range(6, 22)] + ["EX", "KS", "KH", "2S", "3S", "4S", "2H", "3H"]
    chien = ["4H", "5H", "2D", "3D", "KD", "KC"]
    pack = [f"{rank}{suit}" for suit in "SHDC" for rank in [*range(1, 11), *"JCQK"]]
    rest = [card for card in pack + [f"{rank}T" for rank in range(1, 6)] if card not in hand + chien]
    return json.dumps({"hands": [hand, rest[::2], rest[1::2]], "chien": chien, "first": 0})


async def test_a_host_seats_bots_and_plays_a_deal_of_tarot(server):
    options = [*QUICK, "-o", "pause_seconds=0", "-o", "deals=1", "-o", f"deal={strong_tarot_hand()}"]
    async with window("tarot", "--server", server.url, "--rule", "poignee", *options) as ana:
        await ana.sees(rf"Friends join with: *\n brelan play \w{{6}} --server {server.url} ")
        ana.type("/start<enter>")
        await ana.sees("needs at least 3")
        ana.type("<right><enter><enter>")
        await ana.sees(r"Judith \(bot\)")
        ana.type("<right><enter>")
        await ana.sees(r"Pass +Petite +Garde +Garde sans")
        ana.type("<right>garde")
        await ana.sees("Enter: Bid Garde ")
        ana.type("<enter>")
        await ana.sees("Discard…")

        ana.type("<right><enter><right> ks<enter>")
        await ana.sees("“ks” is not among the choices")
        await ana.sees(r"Discard: 2 of 6 chosen.*\n +\*2♠ +\[\*3♠\]")
        ana.type("2h 3h 2d 3d<enter>")
        await ana.sees("Ana discards")

        ana.type("poignee 6t 7t 8t 9t 10t 11t 12t 13t 14t 15t 16t 17t<enter>")
        await ana.sees("12 of 13 chosen")
        ana.type("21t<enter>")
        await ana.sees("Ana declares Poignée")
        for held in range(24, 0, -1):
            await ana.sees(rf"(?s)Your turn.*> Ana \(you\) +{held} .*Type a card")
            ana.type("<right><enter>")
        await ana.sees(r"Game over(?s:.*)the game with(?s:.*)Rematch +Quit")
        ana.type("<f2>")
        await ana.sees(r"Score sheet:\s+Deal: 1")


async def test_only_the_cards_on_offer_are_lit_and_a_refusal_is_explained(server):
    async with connect(server.url, name="Ben") as ben:
        options = {"bot_seconds": 0, "pause_seconds": 0, "deal": json.loads(strong_tarot_hand())}
        host = await ben.create("tarot", seats=3, options=options)
        await ben.join(host["table"])
        async with window(host["table"].lower(), "--server", server.url, LANG="fr_FR.UTF-8") as ana:
            await ben.next_event("joined", name="Ana")
            await ben.request("start", fill=True, **host)
            await ben.act({"type": "bid", "contract": "garde_contre"})
            await ana.sees("Coups +Passe")
            ana.type("passe<enter>")
            await ben.until(lambda view: view["phase"] == "play")
            await ben.act({"type": "play", "card": "KS"})
            await ana.sees("Tapez une carte")
            assert (ana.cell("C♠", " Main").bg, ana.cell("1♥", " Main").bg) == ("brightwhite", "default")
            assert ana.cell("1♥", " Main").fg == "brightred"
            ana.type("1c<enter>")
            await ana.sees("Vous devez")
            ana.type("cp<enter>bien joué<enter>")
            assert (await ben.next_event("played", seat=1))["card"] == "CS"
            assert (await ben.next_event("chat"))["words"] == "bien joué"


async def test_a_game_without_cards_and_its_rematch(server):
    flags = ["--server", server.url, "--bots", "2", "--start", "-o", "lots=1", *QUICK]
    async with window("sealed-bids", *flags, NO_COLOR="1") as ana:
        table = (await ana.sees(r"table (\w+) (?s:.*)Score +Coins(?s:.*)Value of this lot: 1(?s:.*)Bid…"))[1]
        ana.type("<right><enter>13<enter>")
        await ana.sees("Type a whole number from 0 to 12")
        ana.type("<ctrl-u>7<enter>")
        await ana.sees(r"Ana bid 7(?s:.*)Rematch")
        ana.type("<right><enter>")
        await ana.sees(rf"table (?!{table})\w+ · Waiting")
        assert {cell.fg for row in ana.screen.buffer.values() for cell in row.values()} == {"default"}


async def test_a_games_words_cannot_drive_the_terminal_at_any_size(server):
    async with window("sampler", "--server", server.url, "--start", "--no-bell") as ana:
        await ana.sees("Boo")
        ana.resize(30, 8)
        await ana.sees("too small")
        ana.type("<right><f2><down>")
        ana.resize(40, 12)
        await ana.sees("Motto")
        ana.type("<f1>")
        await ana.sees("A card: its rank")
        ana.resize(120, 40)
        ana.type("take<enter>oa<enter>3<enter>")
        await ana.sees("Ana takes .*oak.* for 3")
        assert b"]0;owned" in ana.raw
        assert not re.search("\x1b]0;|\x07|\x9b|\u202e", ana.raw.decode())


async def test_a_loss_is_told_even_while_a_request_waits_for_the_server(server):
    relay = Relay(server.port)
    relay.mishaps["table_rules"] = "held"
    async with trio.open_nursery() as relaying:
        url = await listen(relaying, relay.serve)
        async with window("eights", "--server", url) as ana:
            await relay.holding.wait()
            relaying.cancel_scope.cancel()
            with trio.CancelScope(shield=True):
                await ana.sees("Reconnecting")


@pytest.mark.long
async def test_it_returns_to_its_seat_when_the_server_does(serve, server):
    own = serve(site=server.site)
    async with window("eights", "--server", own.url, "--bots", "1", "--start", *QUICK) as ana:
        await ana.sees("Your turn")
        own.kill()
        await ana.sees("Reconnecting")
        ana.type("draw<enter>")
        await ana.sees("Not sent")
        await trio.to_thread.run_sync(own.start)
        await ana.sees("Connected again")
        ana.type("<enter>")
        await ana.sees(r"Ana \(you\) +6 ")
        ana.type("/quit<enter>")
        assert await ana.ends() == 0
    way_back = re.search(r"To come back: brelan play (.*)", ana.raw.decode())[1]
    async with window(*way_back.split()) as ana:
        await ana.sees(r"Ana \(you\)")
        ana.type("/close<enter>")
        await ana.sees("Game over")


@pytest.mark.parametrize("game", ["mao", "tarot"])
async def test_no_run_of_keys_breaks_it(server, game):
    keys = [f"<{key}>" for key in KEYS if key != "ctrl-c"] + ["<right><enter>", "<enter>", "<down>"] * 3
    keys += [
        " ",
        '"',
        "2",
        "qs",
        "garde",
        "é",
        "漢",
        "²",
        "\u0301",
        "accuse ",
        "/host",
        "\x17",
        "\x1b[5~",
        "-",
    ]
    flags = ["--server", server.url, "--bots", "2", "--start", *QUICK]
    async with window(game, *flags, *["-o", "pause_seconds=0", "-o", "deals=50"] * (game == "tarot")) as ana:
        await ana.sees(r"Ana \(you\) +\d")
        random = Random(0)
        for burst in range(4):
            ana.type("".join(random.choices(keys, k=40)) + f"<ctrl-u>/say hello<enter><ctrl-u>/burst{burst}")
            await ana.sees(rf"> /burst{burst}\b")


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="needs Linux's /proc and pidfd")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda end: end.name)
async def test_a_game_against_bots_starts_at_once_and_its_server_ends_with_it(tmp_path, ending):
    async with window("tarot", *QUICK, TMPDIR=str(tmp_path)) as ana:
        await ana.sees(r"Your turn(?s:.*)Lahire \(bot\) +18")
        (child,) = children(ana.process.pid)
        ended = os.pidfd_open(child)
        ana.type("<ctrl-c>") if ending is signal.SIGINT else ana.process.send_signal(ending)
        with trio.fail_after(30):
            await trio.lowlevel.wait_readable(ended)
        os.close(ended)
        if ending is not signal.SIGKILL:
            assert await ana.ends() == 0
            assert b"\x1b[?1049l" in ana.raw, "the shell's screen is put back"
            assert list(tmp_path.iterdir()) == []
