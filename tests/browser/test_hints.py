import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


@pytest.mark.long
def test_play_now_gives_a_hint_for_each_move_but_never_in_mao(person, tcp):
    ana, tess = person("Ana", PHONE), tcp()
    ana.page.goto("/")
    ana.press("Play now: French Tarot")
    ana.twice(ana.button("Hint"))
    ana.sees("The bot’s choice: Bid (", ".dock")
    assert len(ana.sent("hint")) == 1
    assert ana.sticks_out() == []
    tess.ok("watch", table=ana.code)
    assert tess.next("hint_asked")["seat"] == 0
    ana.press("Pass")
    expect(ana.page.locator("p.bot-hint")).to_have_count(0)

    ana.page.goto("/")
    ana.press("Play now: Mao")
    expect(ana.page.locator(".held")).to_have_count(7)
    expect(ana.page.locator(".bot-hint")).to_have_count(0)
