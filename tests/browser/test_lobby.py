import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

HOSTILE = "<img src=x onerror=f()>"


@pytest.mark.long
def test_friends_open_a_table_from_the_form_and_join_by_link_code_or_list(person, tcp):
    ana, ben, cleo = person("Ana"), person("Ben", PHONE), person("Cleo")
    ana.page.goto("/")
    ana.page.get_by_label("Your name").fill("Ana")
    ana.press("New table: French Tarot")
    ana.page.get_by_label("FFT").check()
    ana.page.get_by_label("Seats").select_option(label="3")
    ana.page.get_by_text("Options").click()
    ana.page.get_by_label("Deals").fill("7")
    ana.press("Open the table")
    expect(ana.page.get_by_label("Link", exact=True)).to_have_value(f"{ana.server.web}/t/{ana.code}")
    expect(ana.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(ana.button("Start the game")).to_be_disabled()

    ben.page.goto("/")
    ben.page.get_by_label("Table code").fill(f" {ana.code.lower()} ")
    ben.press("Go")
    ben.sees(f"Table {ana.code} · Ana")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Sit down")
    ana.sees("Ben", ".waiting")
    ana.press("Add a bot")
    ana.press("Start the game")

    cleo.page.goto("/")
    cleo.press("Watch", cleo.page.locator(".row", has_text=ana.code))
    cleo.sees("You are watching")
    expect(cleo.page.locator(".seat")).to_have_count(3)
    assert cleo.hand == []
    tess = tcp()
    tess.ok("watch", table=ana.code)
    assert (tess.view["preset"], tess.view["options"]["deals"]) == ("fft", 7)
    assert [player["name"] for player in tess.view["players"]][:2] == ["Ana", "Ben"]


def test_play_now_takes_one_click_and_replaces_the_last_such_game(person, tcp):
    ana, tess, codes = person("Ana", PHONE), tcp(), []
    for _ in range(2):
        ana.page.goto("/")
        ana.press("Play now: Mao")
        expect(ana.page.locator(".held")).to_have_count(7)
        codes.append(ana.code)
    tess.ok("watch", table=codes[1])
    assert [player["bot"] for player in tess.view["players"]] == [False, True, True, True]
    assert tess.view["options"]["show_turn"], "the beginner preset"
    assert tess.view["options"]["language"] == "en"
    tess.ok("watch", table=codes[0])
    assert tess.view["phase"] == "finished"


def test_a_wrong_code_is_explained_in_either_language(person):
    ana = person("Ana", locale="fr-FR")
    ana.page.goto("/t/nosuch")
    ana.sees("Il n’y a pas de table NOSUCH")
    ana.press("EN, English")
    ana.sees("There is no table NOSUCH")
    expect(ana.page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.long
def test_a_private_server_asks_for_its_password(person, serve):
    ana = person("Ana", at=serve(env={"BRELAN_PASSWORD": "open sesame"}))
    ana.page.goto("/")
    ana.page.get_by_label("Password").fill("wrong")
    ana.press("Come in")
    expect(ana.page.get_by_role("alert")).to_contain_text(re.compile("password", re.IGNORECASE))
    ana.page.get_by_label("Password").fill("open sesame")
    ana.press("Come in")
    ana.sees("Pull up a chair")
    tab = ana.context.new_page()
    tab.goto("/")
    expect(tab.get_by_role("listitem", name="Mao")).to_be_visible()


@pytest.mark.long
def test_names_and_speech_are_only_ever_text(person, tcp):
    eve, ana = tcp(HOSTILE), person("<b>Ana</b>", PHONE)
    made = eve.ok("create", game="mao", preset="bare", options={"turn_seconds": 0})
    eve.ok("join", table=made["table"])
    ana.page.goto("/")
    ana.sees(HOSTILE)
    ana.host(made).sees(HOSTILE, ".waiting")
    ana.press("Start the game")
    eve.next("deal")
    shout = f"</p><script>f()</script>{HOSTILE}" + "W" * 200
    eve.ok("chat", text=shout)
    eve.act("do", gesture=HOSTILE)
    ana.glimpses("<script>f()</script>", at=HOSTILE)
    assert ana.sticks_out() == []
    for tab, fold in [("Log", None), ("Scores", None), ("Host", "Players")]:
        expect(ana.open(tab, fold)).to_contain_text(shout if tab == "Log" else HOSTILE)
        assert ana.page.locator('#page script, img[src="x"], b:text("Ana")').count() == 0
        assert ana.page.locator("aside > :nth-child(2)").evaluate("x => x.scrollWidth <= x.clientWidth")
