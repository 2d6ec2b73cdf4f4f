"""What a rule asks and shows in private, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

RULE = """
when = "play"
if = [{ rank = 7 }]
then = [{ move = 1, to = "next" }]
who = "next"

[[also]]
when = "play"
if = [{ rank = 7 }]
then = [
    { show = true, viewer = "next" },
    { move = 1, from = "stock", to = "kitty" },
    { poll = "Was that stylish?" },
]
"""


@pytest.mark.long
def test_a_card_is_chosen_a_poll_answered_and_a_hand_seen(person, tcp, server):
    tess = tcp(at=server)
    deal = {"hands": [["5C", "9D", "KS", "QH"], ["7C", "2H", "3H"]], "top": "4C"}
    options = {"turn_seconds": 0, "vote_seconds": 600, "deal": deal}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    host = {"table": made["table"], "host_token": made["host_token"]}
    tess.ok("load_rule", rule="sevens", source=RULE, **host)
    ben = person("Ben", PHONE, at=server).sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **host)
    ben.play("5C")
    tess.next("played", seat=0)
    tess.act("play", card="7C")

    secret = ben.page.get_by_role("group", name="In secret")
    expect(secret).to_contain_text("Which card goes to Tess?")
    assert ben.sticks_out() == []
    assert "●" not in ben.page.title(), "a secret question calls nobody"
    ben.touch(secret.locator('button:has([data-card="KS"])'))
    assert tess.next("received")["cards"] == ["KS"]

    vote = ben.page.get_by_role("group", name="Vote")
    expect(vote).to_contain_text("Was that stylish?")
    assert ben.page.title().startswith("● Your vote")
    ben.press("Yes", vote)
    assert tess.next("poll_closed")["yes"] == 1

    shown = ben.page.get_by_role("group", name="Cards shown")
    expect(shown.locator(".card")).to_have_count(2)
    ben.press("OK", shown)
    expect(shown).to_have_count(0)
    assert tess.view["piles"]["kitty"] == ["?"]
