"""The view conventions, and moves made by tapping, on staged scenes, then in four real games."""

import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.tapping import KNOCKING, Tapper
from tests.support import classics, puppet
from tests.support.server import Server, lay_pack


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    files = {"puppet/__init__.py": Path(puppet.__file__).read_text()}
    lay_pack(site, "puppet", "1.0", {"brelan.games": {"puppet": "puppet:Puppet"}}, files)
    classics.lay(site)
    with Server(tmp_path_factory.mktemp("server"), site=site) as started:
        yield started


class Theatre:
    """Ana at a table whose host stages what she sees."""

    def __init__(self, ana, friends):
        self.ana, self.host = ana, friends[0]
        self.made = self.host.ok("create", game="puppet")
        ana.sit(self.made["table"])
        for friend in friends:
            friend.ok("join", table=self.made["table"])
        self.host.ok("start", **self.made)

    def stage(self, scene, shows):
        self.host.ok("host_act", action={"type": "stage", "scene": scene}, **self.made)
        expect(self.ana.page.locator(shows).first).to_be_visible()
        assert self.ana.sticks_out() == []

    def tap(self, *names):
        for name in names:
            target = self.ana.page.locator(".centre").get_by_role("button", name=re.compile(f"^{name}"))
            self.ana.touch(target, force=True)

    def move(self):
        action = self.host.next("done")["action"]
        expect(self.ana.page.locator("[aria-busy], .picked, .raised")).to_have_count(0)
        return action

    def box(self, selector):
        return self.ana.page.locator(selector).bounding_box()


@pytest.mark.long
def test_cards_are_drawn_and_played_on_a_phone(person, tcp):
    ana = person("Ana", PHONE)
    ana.page.goto("/")
    ana.sees("A game with no rules.")
    ana.press("How to play: Puppet")
    ana.sees("Do as you are told.", "dialog")
    theatre = Theatre(ana, [tcp(name) for name in ("Ben", "Cleo", "Dan")])
    page, controls = ana.page, ana.page.locator(".controls button")

    theatre.stage(puppet.TRICKS, ".trick")
    assert ana.hand == puppet.TRICKS["hand"]
    right, top, left = (theatre.box(f'.trick [data-card="{card}"]') for card in ("AS", "7S", "QH"))
    assert left["x"] < top["x"] < right["x"]
    assert top["y"] < left["y"]
    assert theatre.box('[data-spot="seat-1"]')["x"] > right["x"]
    expect(page.locator(".centre .card")).to_have_count(3)
    expect(page.locator(".held.trump")).to_have_count(3)
    expect(page.locator(".trumps .token")).to_have_accessible_name("hearts")
    expect(page.locator('.seat[aria-label="Dan"] .badge')).to_have_text(["Dealer", "Belote"])
    expect(page.locator('.seat[aria-label="Cleo"]')).to_contain_text("partner")
    ana.pick("7C")
    ana.glimpses("Follow suit. 7C")
    ana.press("Last trick")
    expect(page.locator("dialog .winning .card")).to_have_attribute("data-card", "10D")
    ana.press("Close")
    ana.play("KS")
    assert theatre.move() == {"type": "play", "card": "KS"}
    side = ana.open("Scores")
    expect(side.locator("tr")).to_have_text(["UsThem", "1. Made8280", "20160", "Total82240"])
    expect(side.locator(".standings bdi")).to_have_text(["Ben and Dan", "Ana and Cleo"])
    expect(ana.open("Table")).to_contain_text("Do as you are told.")
    ana.press("Back to the table")

    theatre.stage(puppet.SETS, ".laid.winning")
    expect(controls).to_have_text(["Play", "Pass"])
    ana.pick("4S")
    ana.glimpses("Too low. ['4S']")
    for card in ("KH", "7D", "7H", "7S", "7H"):
        ana.pick(card)
    ana.press("Play")
    assert theatre.move() == {"type": "play", "cards": ["7D", "7S"]}
    ana.pick("9D")
    expect(page.locator(".raised")).to_have_count(2)
    ana.press("Play")
    assert theatre.move() == {"type": "play", "cards": ["9C", "9D"]}

    theatre.stage(puppet.SETS | {"actions": [{"type": "pass"}]}, '.dim [data-card="7S"]')
    ana.pick("7S")
    ana.glimpses("No card can be played now.")

    theatre.stage(puppet.FISHING, ".card-row")
    ana.pick("7D")
    expect(page.locator(".wanted")).to_have_count(4)
    theatre.tap("4 of hearts", "3 of spades")
    assert theatre.move() == {"type": "play", "card": "7D", "take": ["4H", "3S"]}
    theatre.tap("6 of clubs")
    ana.press("Play")
    assert theatre.move() == {"type": "play", "card": "7D", "take": ["6C", "AD"]}
    ana.pick("7D")
    theatre.tap("king of clubs")
    ana.glimpses("That cannot be played now.")
    ana.play("2C")
    assert theatre.move() == {"type": "play", "card": "2C"}
    assert page.locator(".toast.bad").count() == 0
    ana.play("5H")
    assert theatre.move() == {"type": "play", "card": "5H", "take": ["5S"]}

    theatre.stage(puppet.RUMMY, ".meld")
    theatre.tap("Stock, 31 cards")
    assert theatre.move() == {"type": "draw", "from": "stock"}
    ana.pick("QH")
    theatre.tap("queen of spades")
    assert theatre.move() == {"type": "lay_off", "card": "QH", "meld": 0}
    for card in ("9S", "7S", "8S"):
        ana.pick(card)
    ana.press("Meld")
    assert theatre.move() == {"type": "meld", "cards": ["9S", "7S", "8S"]}
    ana.pick("2D")
    ana.press("Discard", page.locator("form"))
    assert theatre.move() == {"type": "discard", "card": "2D"}

    theatre.stage(
        {"hand": ["8S", "2C"], "actions": [{"type": "play", "card": ["8S"], "suit": [*"SHDC"]}]}, ".dim"
    )
    ana.pick("2C")
    ana.glimpses("That cannot be played now.")
    ana.pick("8S")
    ana.press("Diamonds")
    assert theatre.move() == {"type": "play", "card": "8S", "suit": "D"}

    theatre.stage(puppet.SUM, ".reckoning")
    expect(page.locator(".reckoning tfoot")).to_have_text("Total62100")
    theatre.stage(puppet.OLD_NAMES, ".fact")
    ana.press("Previous deal")
    expect(page.locator("dialog h2").last).to_have_text("Made")
    ana.press("Close")
    expect(page.locator(".fact")).to_have_text(["Trick3", "BoardSize 9", "Rows4", "Teamsredblue"])

    theatre.stage(puppet.FOUR_IN_A_ROW, ".board")
    first, last = theatre.box('[data-cell="a1"]'), theatre.box('[data-cell="g6"]')
    assert first["width"] >= 40
    assert (last["x"] - first["x"]) / first["width"] == pytest.approx(6, abs=0.1)
    assert (first["y"] - last["y"]) / first["height"] == pytest.approx(5, abs=0.1)
    expect(controls).to_have_count(0)
    theatre.tap("e1, Ben")
    assert theatre.move() == {"type": "drop", "column": 4}

    theatre.stage(puppet.DRAUGHTS, ".checkered")
    assert theatre.box('[data-cell="a1"]')["width"] >= 38
    theatre.tap("h2", "b2")
    assert page.locator(".wanted").evaluate_all("all => all.map(one => one.dataset.cell)") == ["a3", "c3"]
    theatre.tap("g3")
    ana.glimpses("Too far. g3")
    theatre.tap("c3")
    assert theatre.move() == {"type": "move", "from": "b2", "to": "c3"}

    large = {"board": {"cells": [[None] * 13] * 13}, "actions": [{"type": "place", "cell": ["g7", "m13"]}]}
    theatre.stage(large, '[data-cell="m13"]')
    theatre.tap("g7", "m13")
    ana.press("Place")
    assert theatre.move() == {"type": "place", "cell": "m13"}

    theatre.stage(puppet.END, ".ending")
    expect(page.locator(".verdict")).to_have_text("Ben wins.")
    expect(page.locator(".standings bdi")).to_have_text(["Ben", "Dan", "Cleo", "Ana"])
    expect(page.locator(".ending > .score-sheet tfoot td")).to_have_text(["30", "4", "26", "18"])


@pytest.mark.parametrize(
    ("device", "language", "tables"),
    [
        (PHONE, "fr", [("belote", 4, {"first": 0}), ("gin", 2, KNOCKING)]),
        (LAPTOP, "en", [("hearts", 4, {"first": 0}), ("president", 6, {"first": 0})]),
    ],
    ids=["phone", "laptop"],
)
@pytest.mark.long
def test_a_deal_of_each_classic_is_played_to_its_end(person, tcp, device, language, tables):
    ana, tess = person("Ana", device, locale=language), tcp(language=language, text=True)
    tapper = Tapper(ana, Random(0))
    for game, seats, deal in tables:
        options = {"deals": 1, "bot_seconds": 0, "pause_seconds": 0, "deal": deal}
        made = tapper.sit_with_bots(tess, game, seats, options)
        while tapper.has_move():
            tapper.move()
        tapper.see_result()
        tess.ok("watch", table=made["table"])
        expect(ana.page.locator(".verdict")).to_have_text(tess.seen("won")[-1]["text"])
        totals = [str(score) for score in tess.view["scores"][: len(tess.view.get("teams", ())) or seats]]
        expect(ana.page.locator(".ending > .score-sheet tfoot td")).to_have_text(totals)
