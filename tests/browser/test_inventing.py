"""The rule builder, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

UNHURRIED = {"turn_seconds": 0, "grace_seconds": 600, "invent_seconds": 600, "away_seconds": 600}
VETTING = 120_000
WORDS = {
    "en-GB": {
        "open": "Invent a rule",
        "shape": "When ___ is laid on ___, say ___",
        "blanks": ["a red card", "a black card"],
        "propose": "Propose this rule",
        "announce": "Say “A new rule is in effect”",
    },
    "fr-FR": {
        "open": "Inventer une règle",
        "shape": "Quand on pose ___ sur ___, dire ___",
        "blanks": ["une carte rouge", "une carte noire"],
        "propose": "Proposer cette règle",
        "announce": "Dire « Une nouvelle règle prend effet »",
    },
}
# The page counts for itself, so that no helper of this file can tap unnoticed.
COUNT_TAPS = "addEventListener('pointerdown', () => (window.taps += 1), true); window.taps = 0"
KEYBOARD_UP = {"width": 360, "height": 340}


def goes_out(ana, tess, *others, **options):
    """Ana sheds her one card, and may invent. Tess is next, with a red and a black 3."""
    deal = {"hands": [["3C"], ["3H", "3S", "9D"], *[["6D", "9H"]] * len(others)], "top": "4C"}
    options = UNHURRIED | {"deal": deal} | options
    made = tess.ok("create", game="mao", preset="bare", rules=["new-rule"], options=options)
    ana.sit(made["table"])
    for player in (tess, *others):
        player.ok("join", table=made["table"])
    tess.ok("start", **made)
    ana.play("3C")
    tess.next("out", seat=0)
    return made


def tap(person, name):
    """As a thumb does: only on what is in sight, with no scrolling."""
    expect(person.button(name)).to_be_in_viewport(ratio=0.99)
    person.press(name)


def fill_shape(person, words=WORDS["en-GB"]):
    for name in (words["open"], words["shape"], *words["blanks"]):
        tap(person, name)
    person.page.keyboard.type("Yee haw")


@pytest.mark.long
@pytest.mark.parametrize("locale", WORDS)
def test_red_on_black_say_yee_haw_takes_five_taps_and_one_to_announce(person, tcp, locale):
    ana = person("Ana", PHONE, locale=locale)
    tess = tcp()
    words = WORDS[locale]
    made = goes_out(ana, tess, tcp("Ulysse"))
    ana.page.evaluate(COUNT_TAPS)

    fill_shape(ana, words)
    ana.page.set_viewport_size(KEYBOARD_UP)
    expect(ana.page.locator("dialog input:focus")).to_be_in_viewport(ratio=0.99)
    tap(ana, words["propose"])
    ana.page.set_viewport_size(PHONE["viewport"])
    expect(ana.button(words["announce"])).to_be_visible(timeout=VETTING)
    assert ana.page.evaluate("taps") == 5

    tap(ana, words["announce"])
    tess.next("rule_added")
    tess.ok("set_options", options={"grace_seconds": 0.01}, **made)
    tess.act("play", card="3H")
    assert tess.next("penalty", seat=1)["phrase"] == "Yee haw"


@pytest.mark.long
def test_a_double_tap_counts_once(person, tcp):
    ana = person("Ana", PHONE)
    tess = tcp()
    goes_out(ana, tess)
    words = WORDS["en-GB"]
    for name in (words["open"], words["shape"], "a red card"):
        ana.twice(ana.button(name))
    expect(ana.page.locator(".mao-blank")).to_have_text(["a red card", "", ""])


@pytest.mark.long
def test_the_deal_counts_down_and_a_draft_outlasts_it_and_a_reload(person, tcp):
    ana = person("Ana", PHONE)
    ben = person("Ben", PHONE)
    tess = tcp()
    made = goes_out(ana, tess)
    ben.sit(made["table"])
    ben.sees("The deal waits for a rule from Ana.")
    expect(ben.page.get_by_role("timer")).to_have_text(re.compile(r"\d{3}\ss"))
    fill_shape(ana)
    ana.page.reload()
    expect(ana.page.get_by_label("The words")).to_have_value("Yee haw")
    expect(ana.page.get_by_role("dialog").get_by_role("timer")).to_have_text(re.compile(r"\d{3}\ss"))

    tess.ok("set_options", options={"invent_seconds": 0}, **made)
    tess.act("say", text="Come on")
    ana.glimpses("Your draft is kept")
    expect(ana.page.get_by_role("dialog")).to_have_count(0)
    assert "Yee haw" in ana.page.evaluate("localStorage['brelan:mao:desks']")


@pytest.mark.long
def test_a_rule_is_used_again_another_evening(person, tcp):
    ana = person("Ana", PHONE)
    words = WORDS["en-GB"]
    goes_out(ana, tcp())
    fill_shape(ana)
    tap(ana, "Add to it ›")
    expect(ana.page.locator("dialog .mao-sentence")).to_contain_text("the card below is black")
    tap(ana, words["propose"])
    expect(ana.button(words["announce"])).to_be_visible(timeout=VETTING)
    sentence = ana.page.locator(".mao-sentence").inner_text()

    tess = tcp()
    goes_out(ana, tess)
    for name in (words["open"], "Mine", sentence, words["propose"]):
        tap(ana, name)
    ana.touch(ana.button(words["announce"]), timeout=VETTING)
    tess.next("rule_added")
    expect(ana.open("Table")).to_contain_text(sentence)


@pytest.mark.long
def test_the_whole_form_tells_why_a_rule_is_no_use_and_takes_a_formula(person, tcp):
    ana = person("Ana", PHONE)
    page = ana.page
    goes_out(ana, tcp())
    tap(ana, "Invent a rule")
    tap(ana, "Whole form")
    page.get_by_label("a face card").check()
    ana.press("+ Add a condition")
    page.get_by_label("Condition", exact=True).nth(1).select_option(label="Any number, or a sum")
    page.get_by_label("Add a number of the game…").select_option(label="the card’s rank")
    page.get_by_label("The words").fill("Prime")
    expect(page.get_by_role("alert")).to_contain_text("cannot be true together", timeout=VETTING)
    expect(ana.button("Propose this rule")).to_be_disabled()

    page.get_by_label("Add a number of the game…").select_option(label="the rank below")
    ana.press("prime")
    page.get_by_label("Add the card’s name, a number…").select_option("rank + below")
    examples = page.get_by_role("list", name="For example")
    expect(examples).to_contain_text(re.compile(r"They must say “Prime (13|17|19|23)”.*Nothing happens"))
    expect(examples).to_be_in_viewport()
    tap(ana, "Propose this rule")
    expect(ana.button(WORDS["en-GB"]["announce"])).to_be_visible(timeout=VETTING)


@pytest.mark.long
def test_a_host_who_plays_loads_two_evenings_files_and_reads_no_rule(person, tcp):
    ana = person("Ana", PHONE, locale="fr-FR")
    tess = tcp()
    made = tess.ok("create", game="mao", preset="beginner")
    panel = ana.host(made).open("Hôte", "Règles maison")
    source = "quand = “jouer”\r\nsi = [{ carte = “dame de cœur” }]\r\nalors = [{ dire = « %s » }]\r\n"
    evenings = [("Ohé", "cp1252", "Règle chargée : invention-1."), ("Salut", "utf-16", "garde les deux")]
    for phrase, encoding, news in evenings:
        file = {"name": "invention-1.toml", "mimeType": "text/plain"}
        panel.get_by_label("Charger un fichier").set_input_files(
            file | {"buffer": (source % phrase).encode(encoding)}
        )
        expect(panel.get_by_role("status")).to_contain_text(news, timeout=VETTING)
    expect(ana.button("Montrer les règles")).to_be_visible()
    assert "spades" not in panel.inner_text()
    assert {"invention-1", "invention-1-2"} <= {
        rule["name"] for rule in tess.ok("table_rules", **made)["rules"]
    }


@pytest.mark.long
def test_the_other_tabs_show_the_whole_of_what_is_proposed(person, tcp):
    ana = person("Ana", PHONE)
    goes_out(ana, tcp(), tcp("Ulysse"))
    page = ana.page
    read_back = page.locator(".mao-read-back .mao-sentence")
    ana.press("Invent a rule")

    ana.press("Whole form")
    page.get_by_role("group", name="If", exact=True).get_by_role("button", name="Remove").click()
    page.get_by_label("The words", exact=True).fill("Mercy")
    who = page.get_by_role("group", name="Who", exact=True)
    expect(who.locator("summary")).to_have_count(0)
    who.locator("select").first.select_option(label="everyone")
    who.locator("summary").click()
    who.get_by_label("Except").select_option(label="the dealer")
    ana.press("+ Add a condition", within=who)
    who.get_by_label("Condition").select_option("playable")
    expect(read_back).to_contain_text("everyone except the dealer, if they have a playable card, must say")

    ana.press("Pick")
    ana.press("Show the list")
    page.get_by_label("Search").fill("xylophone")
    ana.sees("No rule has these words.")
    page.get_by_label("Search").fill("béatle")
    page.get_by_label("Beatle").check()
    page.get_by_label("Search").fill("")
    page.locator("dialog .choice").last.scroll_into_view_if_needed()
    expect(read_back).to_contain_text("Beatle")
    expect(read_back).to_be_in_viewport()

    ana.press("Write")
    words = page.get_by_label("in your own words")
    words.fill("Whoever lays a card with their left hand must first bow to the player on their right")
    assert words.evaluate("box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight")
    words.press("Enter")
    expect(ana.button(WORDS["en-GB"]["announce"])).to_be_visible(timeout=VETTING)
