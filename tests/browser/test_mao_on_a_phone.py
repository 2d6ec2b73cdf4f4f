"""What the page does so that a slow thumb on a small screen costs no penalty."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.browser.phone import KEYBOARD_UP, out_of_view

UNHURRIED = {"turn_seconds": 0, "grace_seconds": 600, "vote_seconds": 600, "call_seconds": 600}
CUT_OR_OUTSIDE = """all => all
    .filter(one => one.scrollWidth > one.clientWidth || one.getBoundingClientRect().right > innerWidth)
    .map(one => one.textContent)"""
FIFTEEN = "7S QS 3H JH 7C 10C 2D KD 4D 5D 6D 8D 9H JC AC"


@pytest.fixture
def seated(person, tcp):
    """Ana has a phone and the first turn; the others have sockets."""

    def seat(hands, others=2, preset="classic", **options):
        friends = [tcp(name) for name in ("Ben", "Cleo", "Dan")[:others]]
        deal = {"hands": [hand.split() for hand in hands.split("|")], "top": "5S"}
        made = friends[0].ok(
            "create", game="mao", preset=preset, options=UNHURRIED | {"deal": deal} | options
        )
        ana = person("Ana", PHONE).sit(made["table"])
        for friend in friends:
            friend.ok("join", table=made["table"])
            friend.host = made
        friends[0].ok("start", **made)
        expect(ana.playable.first).to_be_visible()
        return ana, *friends

    return seat


def line_of(ana):
    return ana.page.get_by_label("Speech")


def typing(friend, seats):
    friend.until(lambda: friend.view.get("typing") == seats)


@pytest.mark.long
def test_typing_and_forms_are_signalled_once_and_shown_to_the_others(seated):
    ana, ben, _ = seated("7S 2C 3C")
    ana.touch(line_of(ana))
    typing(ben, [0])
    line_of(ana).press_sequentially("7 of spades")
    ana.press("Clear")
    typing(ben, [])
    ana.press("Accuse")
    typing(ben, [0])
    ana.press("Close")
    typing(ben, [])
    ana.press("7")
    typing(ben, [0])
    ana.press("spades")
    ana.play("7S")
    ben.next("said", words="7 of spades")
    assert ben.sync()["typing"] == []
    ben.ok("typing")
    expect(ana.page.get_by_role("group", name="Ben").get_by_role("img", name="typing")).to_be_visible()


@pytest.mark.long
def test_each_call_is_shown_in_order_with_its_card_and_the_last_one_stays(seated):
    ana, ben, _ = seated("7S 9H 3C | 6S 2H", preset="bare")
    for rule in ("spades", "nice-day"):
        ben.ok("load_rule", rule=rule, **ben.host)
    ben.ok("set_options", options={"grace_seconds": 0.01}, **ben.host)
    ana.page.clock.install()
    ana.page.clock.pause_at(ana.page.evaluate("Date.now()") / 1000 + 3600)
    ana.play("7S")
    ben.next("penalty", phrase="Have a nice day")
    ben.act("play", card="2H")
    call = ana.page.locator(".caption .mao-call")
    calls = [
        ("Failure to say 7 of spades", "7S"),
        ("Failure to say Have a nice day", "7S"),
        ("Bad card", "2H"),
    ]
    expect(call).to_contain_text("2 more")
    for words, card in calls:
        expect(call).to_contain_text(words)
        expect(call.locator(".card")).to_have_attribute("data-card", card)
        ana.page.clock.run_for(2400)
        expect(call).to_contain_text(words)
        ana.page.clock.run_for(1600)
    ana.page.clock.run_for(5000)
    expect(call).to_contain_text("Bad card")

    ana.press("Notes")
    expect(ana.page.locator(".mao-calls li")).to_have_count(3)
    ana.page.get_by_label("The rules that you suspect").fill("Name the spades?")
    ana.page.clock.resume()
    ana.page.reload()
    expect(call).to_contain_text("Bad card")
    ana.press("Notes")
    expect(ana.page.get_by_label("The rules that you suspect")).to_have_value("Name the spades?")
    ben.sync()
    assert "Name the" not in str(ben.messages)


@pytest.mark.long
@pytest.mark.parametrize("others", [2, 3])
def test_the_cards_and_the_latest_call_stay_in_view(seated, others):
    ana, ben, cleo, *_ = seated(f"{FIFTEEN} | 6S 2H | 7H 8H", others)

    def in_view():
        assert out_of_view(ana) == []
        ana.page.set_viewport_size(KEYBOARD_UP)
        expect(ana.page.locator(".bar")).to_be_hidden()
        assert out_of_view(ana) == []
        ana.page.set_viewport_size(LAPTOP["viewport"])
        expect(ana.page.locator("aside")).to_be_visible()
        expect(ana.page.locator(".hand")).to_have_css("--rows", "1")
        assert out_of_view(ana) == []
        ana.page.set_viewport_size(PHONE["viewport"])
        expect(ana.page.locator(".hand")).to_have_css("--rows", "2")

    cleo.act("say", text="Have a very very very nice day, and God save the queen")
    ben.act("say", text="King of spades, Hail to the king, Last card")
    ana.sees("Talking", ".caption")
    in_view()
    ben.act("accuse", seat=2, reason="cheating", text="She looked at my hand")
    expect(ana.button("Guilty")).to_be_visible()
    in_view()
    ana.press("Draw")
    ben.next("drew", seat=0)
    ana.press("Point of order")
    expect(ana.page.get_by_role("timer")).to_have_text(re.compile(r"\d+.s"))
    in_view()
    ana.press("End point of order")
    ben.next("point_of_order_ended")


def test_a_phrase_that_was_heard_takes_one_tap_or_its_first_letters(seated):
    ana, ben, _ = seated("JS 2C 3C", preset="bare")
    keys = ana.page.locator(".mao-phrase button:first-child")
    line_of(ana).fill("hav")
    expect(keys).to_have_count(0)
    ana.press("Clear")
    ben.act("say", text="7 de pique have a very very very nice day last card")
    expect(keys).to_have_text(["Have a very very very nice day last card"])
    ben.act("say", text="last card")
    expect(keys).to_have_text(["Last card", "Have a very very very nice day"])
    assert keys.evaluate_all("keys => keys.filter(key => key.scrollWidth > key.clientWidth)") == []

    ana.press("last card: say it now")
    ben.next("said", seat=0, words="Last card")
    ana.press("hearts")
    ben.next("said", seat=0, words="Hearts")
    line_of(ana).fill("jack of spades ha")
    expect(keys).to_have_count(1)
    ana.touch(keys)
    expect(line_of(ana)).to_have_value("jack of spades have a very very very nice day")
    line_of(ana).fill("la")
    line_of(ana).press("Tab")
    expect(line_of(ana)).to_have_value("last card ")

    ana.press("Clear")
    ana.pick("JS")
    ana.press("clubs")
    ana.pick("JS")
    ben.next("played", card="JS")
    ben.next("said", words="Clubs")
    ana.press("Point of order")
    ana.glimpses("Play goes on.")


def test_an_accusation_that_is_too_soon_keeps_its_form(seated):
    ana, ben, _ = seated("2C 3C | 6S 2H", referee="players")
    ben.act("play", card="6S")
    ana.press("Accuse")
    ana.page.get_by_label("Of what?").select_option(label="Failure to say")
    ana.page.get_by_label("What was missing?").fill("6 of spades")
    ana.press("Accuse", ana.page.get_by_role("dialog"))
    expect(ana.page.get_by_role("dialog")).to_contain_text("too soon")
    expect(ana.page.get_by_label("What was missing?")).to_have_value("6 of spades")


@pytest.mark.long
def test_a_caller_who_is_out_can_end_their_point_of_order_and_penalise_leaves_the_suits_room(seated):
    ana, ben, _ = seated("5C | 6S 2H | 7H 8H", preset="beginner")
    ana.pick("5C")
    expect(ana.page.locator(".status")).to_have_text("Your turn")
    ana.sees("Tap it again")
    line_of(ana).fill("Mao")
    ana.pick("5C")
    ben.next("out", seat=0)
    ana.press("Point of order")
    ana.press("End point of order")
    ben.next("point_of_order_ended")

    ana.press("Invent a rule")
    ana.press("Write")
    ana.page.get_by_label("in your own words").fill("No smiling")
    ana.press("Propose this rule")
    ana.touch(ana.page.get_by_role("button", name="Say “A new rule is in effect”"), timeout=120_000)
    expect(ana.button("Penalise")).to_be_visible()
    assert ana.button("spades").bounding_box()["width"] >= 24
    assert ana.page.locator(".mao-deeds button").evaluate_all(CUT_OR_OUTSIDE) == []


def test_play_is_seen_to_wait_and_a_dozing_player_wakes_at_no_cost(seated):
    ana, ben = seated("2C 3C | 6S 2H", others=1)
    ben.ok("set_options", options={"turn_seconds": 0.01}, **ben.host)
    ben.next("resting", seat=0)
    ben.ok("set_options", options={"turn_seconds": 0}, **ben.host)
    penalties = len(ben.seen("penalty"))
    ana.press("Play again")
    ben.next("woke", seat=0)
    assert len(ben.seen("penalty")) == penalties
    ben.ok("leave")
    ana.sees("Play waits for Ben.")


@pytest.mark.long
def test_play_now_has_a_pause_in_the_bar(person):
    ana = person("Ana", PHONE)
    ana.page.goto("/")
    ana.touch(ana.page.locator("article, li", has_text="Mao").get_by_role("button", name="Play now"))
    ana.press("Pause the game")
    ana.sees("The game is paused.")
    assert ana.sticks_out() == []
    ana.press("Resume the game")
    expect(ana.playable.first).to_be_visible()
