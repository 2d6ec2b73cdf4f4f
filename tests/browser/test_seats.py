"""Seats, links, keys and names, as the page shows them. test_evening.py has hosts, devices and removals."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.test_hosting import issued_fragment

WAIT_FOR_EVER = {"bot_seconds": 60, "turn_seconds": 0}


@pytest.mark.long
def test_a_seats_link_is_told_works_once_and_can_be_undone(person, tcp):
    ben = tcp("Ben")
    made = ben.ok("create", game="tarot", seats=3, options=WAIT_FOR_EVER | {"away_seconds": 600})
    code = made["table"]
    ana = person("Ana").host(made)
    token = ben.ok("join", table=code)["token"]
    ben.ok("start", fill=True, **made)
    ben.ok("chat", text="Back soon")
    ben.ok("leave", keep=True)
    row = ana.open("Host", "Players").get_by_role("listitem", name="Ben")
    expect(row).to_contain_text("offline")
    expect(ana.button("New link to this seat")).to_have_count(0)
    ben.ok("join", table=code, token=token)
    ben.ok("leave")
    link = issued_fragment(ana, "Ben", "New link to this seat")

    hand = ana.hand
    ana.page.goto(f"/t/{code}{link}")
    ana.glimpses("That link is to Ben’s seat. You keep your own.")
    expect(ana.page.locator(".held")).to_have_count(24)
    assert ana.hand == hand

    cleo = person("Cleo", PHONE)
    cleo.page.goto(f"/t/{code}{link}")
    cleo.sees("This link opens Ben’s seat")
    cleo.page.get_by_label("Your name").fill("Cleo")
    cleo.press("Sit down")
    expect(ana.page.get_by_role("group", name="Cleo")).to_contain_text("for Ben")
    assert tcp("Eve").refused("join", table=code, token=link.removeprefix("#seat="))[0] == "unauthorized"
    ana.page.reload()
    ana.sees("Cleo takes over from Ben, by the host’s link.", ".log")
    ana.sees("Ben: Back soon", ".log")

    ben.ok("join", table=code, token=token)
    cleo.sees("Ben now has this seat.")
    cleo.page.goto(f"/t/{code}{link}")
    cleo.glimpses("has been used")
    expect(cleo.button("Watch")).to_be_visible()
    assert (cleo.hand, ben.notices) == ([], [])


@pytest.mark.long
def test_a_newcomer_is_asked_a_name_arranges_a_table_and_keeps_its_door(person, tcp):
    ana = person("Ana", PHONE)
    ana.page.goto("/")
    ana.press("New table: French Tarot")
    ana.press("Open the table")
    expect(ana.page.locator("dialog input:invalid")).to_be_focused()
    ana.page.get_by_role("dialog").get_by_label("Your name").fill("Léa")
    ana.press("Open the table")
    code = ana.code
    names = ana.page.locator(".places bdi")
    expect(names).to_have_text(["Léa"])
    ben, lea, dan = tcp("Ben"), tcp("Léa\u200b"), tcp("Dan")
    for player in (ben, lea, dan):
        player.ok("join", table=code)
    expect(names).to_have_text(["Léa", "Ben", "Léa 2", "Dan"])

    for scrolled in (0, 60, 120, 999):
        ana.page.locator(".play").evaluate("(play, top) => play.scrollTop = top", scrolled)
        bot, start = (ana.button(name).bounding_box() for name in ("Add a bot", "Start the game"))
        assert bot["y"] + bot["height"] <= start["y"] <= 640 - start["height"]

    ana.press("Change your name")
    ana.page.get_by_role("dialog").get_by_label("Your name").fill("Ana")
    ana.press("Save")
    ana.press("Lock the table")
    ben.next("table_locked")
    ben.ok("leave")
    assert "locked" in ben.refused("join", table=code)[1]
    ana.press("Remove Dan")
    ana.press("Remove")
    ana.press("Let back in: Dan")
    ana.press("Unlock the table")
    lea.next("table_unlocked")
    dan.ok("join", table=code, seat=3)
    ana.press("Shuffle the seats")
    ana.press("Start the game")
    assert sorted(lea.next("started")["players"]) == ["Ana", "Dan", "Léa 2"]
    expect(ana.page.locator(".held")).to_have_count(24)
    expect(ana.page.get_by_role("group", name="Ana").locator(".crown")).to_be_visible()


def test_all_of_ones_tables_are_listed_and_a_seat_comes_before_watching(person, tcp):
    tess, codes = tcp(), []
    key = "a-key-that-this-browser-keeps"
    elsewhere = tcp("Ana", player_key=key)
    for _ in range(5):
        made = tess.ok("create", game="tarot", options=WAIT_FOR_EVER)
        elsewhere.ok("join", table=made["table"])
        tess.ok("start", fill=True, **made)
        codes.append(made["table"])
    # As release 1.0 left it in the browser.
    old = tess.ok("create", game="tarot", options=WAIT_FOR_EVER)
    token = tess.ok("join", table=old["table"])["token"]
    ticket = {"token": token, "key": "0" * 32, "host": old["host_token"], "game": "tarot"}

    ana = person("Ana", PHONE)
    ana.page.goto("/")
    ana.page.evaluate(
        """([key, code, ticket, watched]) => {
            localStorage["brelan:key"] = key;
            localStorage[`brelan:table:${code}`] = JSON.stringify({ ...ticket, at: Date.now() });
            localStorage[`brelan:table:${watched}`] = JSON.stringify({ watching: true, at: Date.now() });
        }""",
        [json.dumps(key), old["table"], ticket, codes[0]],
    )
    ana.page.reload()
    expect(ana.page.locator(".own-tables code")).to_have_text([*reversed(codes), old["table"]])
    expect(ana.button("Watch", ana.page.locator(".row", has_text=codes[0]))).to_have_count(0)

    ana.page.get_by_label("Table code").fill(f"{ana.server.web}/t/{codes[0]}?fbclid=IwAR0-x_y")
    ana.press("Go")
    expect(ana.page.locator(".held")).to_have_count(15)
    ana.page.goto(f"/t/{old['table']}?fbclid=IwAR0")
    expect(ana.page.locator(".places .row").first).to_contain_text("Tessyou · host")
    assert len(elsewhere.ok("my_tables")["tables"]) == 6


@pytest.mark.long
def test_a_mute_follows_a_player_to_another_seat_and_a_finished_game_keeps_its_address(person, tcp):
    tess = tcp()
    made = tess.ok("create", game="mao", preset="bare", options=WAIT_FOR_EVER)
    code = made["table"]
    tess.ok("join", table=code)
    eve = person("Eve").sit(code)
    tess.ok("mute", seat=1, **made)
    tab = eve.context.new_page()
    tab.goto(f"/t/{code}")
    eve.press("Take another seat")
    tess.next("joined", seat=2)
    assert [player.get("muted") for player in tess.view["players"]] == [None, True, True]
    tab.close()

    tess.ok("start", **made)
    tess.ok("close", **made)
    expect(eve.page.locator(".ending")).to_be_visible()
    again = tess.ok("rematch", **made)["table"]
    eve.sees("The rematch is open")
    eve.page.reload()
    eve.press("Join the rematch")
    own = eve.page.locator(".places .row", has_text="you")
    expect(own).to_contain_text("Eve 2")
    eve.touch(eve.page.get_by_role("link", name="Last game’s scores"))
    expect(eve.page.locator(".ending")).to_be_visible()
    tess.ok("watch", table=again)
    assert [player.get("gone") for player in tess.view["players"]] == [None] * 3


def test_the_waiting_room_shows_who_would_be_partners(person, tcp):
    tess = tcp()
    code = tess.ok("create", game="tarot", seats=4)["table"]
    tess.ok("join", table=code, seat=2)
    ana = person("Ana", PHONE)

    def with_partners(page_side):
        def pass_on(message):
            page_side.send(message.replace('"name":"tarot"', '"partnerships":2,"name":"tarot"'))

        page_side.connect_to_server().on_message(pass_on)

    ana.page.route_web_socket("**/ws", with_partners)
    ana.sit(code)
    for _ in range(2):
        tcp().ok("join", table=code)
    expect(ana.page.locator(".places .faint")).to_have_text(
        [re.compile(f"{note}$") for note in ("you · team A", "team B", "team A, with you", "team B")]
    )
