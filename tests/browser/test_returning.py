import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.backups import back_up, restore

HANDS = [["2C", "3C", "5C", "6C"], ["7C", "8C", "9C"]]


def duel(ana, tess):
    options = {"turn_seconds": 0, "away_seconds": 600, "deal": {"hands": HANDS, "top": "4C"}}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    ana.sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **made)
    expect(ana.playable).to_have_count(4)
    return made


def test_a_reload_and_a_restart_of_the_server_return_to_the_same_seat(person, tcp, serve):
    server = serve()
    ana, tess = person("Ana", at=server), tcp(at=server)
    duel(ana, tess)
    ana.play("2C")
    tess.next("played", seat=0)
    tess.act("play", card="7C")
    ana.page.reload()
    expect(ana.playable).to_have_count(3)
    assert ana.hand == ["3C", "5C", "6C"]

    server.kill()
    ana.sees("Connection lost")
    server.start()
    expect(ana.page.locator(".banner")).to_have_count(0)
    ana.play("3C")
    plays = ["Ana plays the 2 of clubs.", "Tess plays the 7 of clubs.", "Ana plays the 3 of clubs."]
    expect(ana.page.locator('.log [data-kind="played"]')).to_have_text(plays)


@pytest.mark.long
def test_a_move_that_a_restored_backup_has_undone_is_only_in_the_log(person, tcp, serve):
    server = serve()
    ana = person("Ana", at=server)
    duel(ana, tcp(at=server))
    back_up(server)
    ana.play("2C")
    expect(ana.page.locator('.log [data-kind="played"]')).to_have_count(1)
    expect(ana.page.locator(".status")).to_have_text("Ana plays the 2 of clubs.")
    restore(server)
    expect(ana.playable).to_have_count(4)
    expect(ana.page.locator('.log [data-kind="played"] ~ [data-kind="moves_lost"]')).to_have_count(1)
    expect(ana.page.locator(".status")).to_have_text("")
    ana.play("3C")
    expect(ana.page.locator(".status")).to_have_text("Ana plays the 3 of clubs.")


@pytest.mark.long
def test_a_move_is_made_once_whether_it_or_its_answer_is_lost(person, tcp):
    ana, tess, to_lose = person("Ana"), tcp(), []

    def relay(page_side):
        server_side = page_side.connect_to_server()

        def pass_on(message):
            loss = to_lose.pop() if to_lose and json.loads(message)["type"] == "act" else None
            if loss:
                server_side.on_message(lambda answer: None)
            if loss != "move":
                server_side.send(message)
            if loss:
                page_side.close()

        page_side.on_message(pass_on)

    ana.page.route_web_socket("**/ws", relay)
    duel(ana, tess)
    for left, (loss, own, other) in zip((3, 2), [("move", "2C", "7C"), ("answer", "3C", "8C")], strict=True):
        to_lose.append(loss)
        ana.play(own)
        expect(ana.playable).to_have_count(left)
        tess.act("play", card=other)
    ana.play("5C")
    expect(ana.playable).to_have_count(1)
    assert [event["card"] for event in tess.seen("played")] == ["2C", "7C", "3C", "8C", "5C"]
    assert not to_lose
    expect(ana.page.locator(".toast")).to_have_count(0)


@pytest.mark.long
def test_a_second_tab_takes_the_seat_and_the_first_can_take_it_back(person, tcp):
    ana = person("Ana", PHONE)
    made = duel(ana, tcp())
    second = ana.context.new_page()
    second.goto(f"/t/{made['table']}")
    expect(second.locator(".held")).to_have_count(4)
    ana.press("Go back in")
    expect(ana.playable).to_have_count(4)
    expect(second.get_by_role("alert")).to_contain_text("somewhere else")


def test_switching_language_keeps_the_seat_and_translates_the_log(person, tcp):
    ana, tess = person("Ana"), tcp()
    duel(ana, tess)
    ana.play("2C")
    ana.sees("Ana plays the 2 of clubs", ".log")
    ana.press("FR, français")
    expect(ana.page.locator('.log [data-kind="played"]')).to_contain_text(["2 de trèfle"])
    expect(ana.button("3 de trèfle")).to_be_visible()
    assert len(tess.sync()["players"]) == 2
