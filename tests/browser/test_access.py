"""The keyboard, what a screen reader is given, and reduced motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.tarot.tables import dealt

COUNT_FLIGHTS = """
const animate = Element.prototype.animate;
window.flights = [];
Element.prototype.animate = function (...how) {
    flights.push(this.dataset.card);
    return animate.apply(this, how);
};
"""


@pytest.mark.long
def test_tarot_by_keyboard_with_every_control_named_and_every_move_announced(person, tcp):
    tess = tcp()
    options = {"pause_seconds": 0, "bot_seconds": 0, "deal": dealt("1S 2S", "3S", "4S")}
    made = tess.ok("create", game="tarot", seats=3, options=options)
    ana = person("Ana").sit(made["table"])
    tess.ok("start", fill=True, **made)
    keys, focus = ana.page.keyboard, ana.page.locator(":focus")

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(20):
            keys.press("Tab")
            if target.and_(focus).count():
                return
        pytest.fail("the Tab key never got there")

    tab_to(ana.page.get_by_role("button", name="Garde contre"))
    keys.press("Enter")
    expect(ana.playable).to_have_count(24)
    tab_to(ana.button("ace of spades"))
    keys.press("ArrowRight")
    expect(focus).to_have_accessible_name("2 of spades")
    keys.press("Enter")
    spoken = ana.page.locator("body > [aria-live]")
    expect(spoken).to_contain_text("Ana plays the 2 of spades.")
    expect(spoken).to_contain_text("Your turn.")
    expect(ana.page.locator(".held:focus")).to_have_count(1)

    tab_to(ana.button("Last trick"))
    keys.press("Enter")
    expect(ana.page.get_by_role("dialog", name="Last trick")).to_be_visible()
    keys.press("Escape")
    expect(ana.button("Last trick")).to_be_focused()
    for tab in ("Log", "Scores", "Table"):
        ana.open(tab)
        lines = [line.strip().rstrip(":") for line in ana.page.locator("#page").aria_snapshot().splitlines()]
        assert not {"- button", "- textbox", "- img", "- link", "- combobox"} & set(lines)


@pytest.mark.long
def test_escape_closes_the_panel_that_a_tab_has_just_opened(person, tcp):
    ana = person("Ana", PHONE).sit(tcp().ok("create", game="tarot", seats=3)["table"])
    ana.button("Log").press("Enter")
    expect(ana.page.locator("aside.side")).to_be_visible()
    ana.page.keyboard.press("Escape")
    expect(ana.page.locator("aside.side")).to_have_count(0)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(person, tcp, motion, flies):
    tess, ana = tcp(), person("Ana", reduced_motion=motion)
    ana.page.add_init_script(COUNT_FLIGHTS)
    options = {"turn_seconds": 0, "deal": {"hands": [["2C", "3C"], ["7C", "8C"]], "top": "4C"}}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    tess.ok("join", table=made["table"])
    ana.sit(made["table"])
    tess.ok("start", **made)
    tess.act("play", card="2C")
    expect(ana.page.locator('.centre [data-card="2C"]')).to_be_visible()
    assert ("2C" in ana.page.evaluate("flights")) == flies
