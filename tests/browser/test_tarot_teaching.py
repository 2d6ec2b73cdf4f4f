"""A beginner's first deal, and what a club player sees at a glance."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.tarot.tables import dealt, run_of

NAMES = ["Maximilienne", "Alexandre", "Cléo", "Jean-Baptiste", "Dan"]
# The clock, and a bot for it, then play the rest of a deal for everyone.
HURRY = {"turn_seconds": 0.001, "pause_seconds": 0.001}
OVERFLOWING = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"
INSIDE_THE_CENTRE = """one => {
    const [box, centre] = [one, one.closest(".centre")].map((each) => each.getBoundingClientRect());
    return box.top >= centre.top && box.bottom <= centre.bottom && one.scrollHeight <= one.clientHeight + 1;
}"""
# What the status line says once nobody is reading: a moment too short to catch at a real table.
STATUS_AFTER_DEAL = """async (deal) => {
    const view = { phase: "score", turn: [], deal, options: { deals: 4 } };
    const { default: tarot } = await import("/games/tarot/renderer.js");
    return tarot({ view, name: String, offer: () => undefined }).status();
}"""


def table_of_five(you, tcp, deal, **choices):
    friends = [tcp(name) for name in NAMES[1:]]
    options = {"deal": deal, "deals": 1, "pause_seconds": 0, "bot_seconds": 0}
    made = friends[0].ok("create", game="tarot", seats=5, options=options, **choices)
    you.sit(made["table"])
    for friend in friends:
        friend.ok("join", table=made["table"])
    friends[0].ok("start", **made)
    return made, friends


def badges(person, name):
    return person.page.get_by_role("group", name=name, exact=True).locator(".badge")


def figure(number):
    return f"{number:+,}".replace("-", "−")


@pytest.mark.long
def test_a_beginner_takes_on_a_phone_and_follows_the_sum(person, tcp):
    you = person(NAMES[0], PHONE)
    hand = f"{run_of('14T', '21T')} EX KS 2S 3S 4S 5S 6S"
    deal = dealt(hand, "KH 2T", "1S", "-T -X", "", chien="2H 3H 4H")
    made, friends = table_of_five(you, tcp, deal, preset="fft")
    alex = friends[0]

    you.sees("With your 2 bouts, you would need 41", ".status")
    expect(you.held("EX").locator("use")).to_have_attribute("href", "#face-en-EX")
    expect(you.page.locator("#face-en-EX text").first).to_have_text("EXCUSE")
    you.touch(you.page.get_by_role("button", name="How to play"))
    for subject in ("contracts", "chien", "call", "tricks", "Excuse", "score"):
        you.sees(f"The {subject}:", "dialog")
    you.press("Close")
    you.press("Garde ×2 with the chien")
    alex.next("bid")
    for friend in friends:
        friend.act("bid", contract="pass")
    you.press("king of hearts")

    you.sees("no king, bout or trump", ".status")
    for card, reason in {"KS": "discard a king", "EX": "discard a bout", "14T": "a trump only when"}.items():
        you.pick(card)
        you.glimpses(reason)
    for card in ("2H", "3H", "4H"):
        you.pick(card)
    you.press("Discard")

    you.press("Yes")
    you.sees("your side pays each of them 200", "dialog")
    you.press("Cancel")
    assert alex.sync()["phase"] == "announce"
    you.press("Yes")
    you.press("Take the risk")
    alex.next("declared", type="chelem")
    expect(badges(you, NAMES[0])).to_have_text(["Garde", "Chelem"])
    terms = you.page.locator(".caption .tarot-terms > *")
    expect(terms).to_have_text(
        ["Garde ×2 · Maximilienne", "Calls K · partner unknown", "Chien to Maximilienne"]
    )
    expect(you.page.locator(".side-top, .side-left, .side-right").locator(".badge")).to_have_count(0)
    assert you.sticks_out() == []

    alex.ok("set_options", options=HURRY, **made)
    scored = alex.next("scored")
    you.glimpses("A bot makes this move for Maximilienne", at=NAMES[0])
    you.sees("You ran out of time. A bot made 15 moves for you.", ".dock")
    expect(terms.nth(1)).to_have_text("Calls K · with Alexandre")
    expect(terms.nth(1).get_by_role("img")).to_have_accessible_name("king of hearts")
    expect(badges(you, "Alexandre")).to_have_text(["Partner"])
    expect(badges(you, "Dan")).to_have_text(["Defence"])

    shares = you.page.locator(".tarot-result .tarot-shares")
    expect(shares.locator("bdi")).to_have_text(NAMES)
    expect(shares.locator("td:last-child")).to_have_text([figure(score) for score in scored["scores"]])
    expect(shares.locator(".working").first).to_have_text(f"{figure(scored['value']).lstrip('+')} × 2")
    assert you.page.locator(".tarot-result").evaluate(INSIDE_THE_CENTRE)
    # The pause was a millisecond, and the four programs are not waited for.
    assert (alex.sync()["phase"], alex.view["turn"]) == ("score", [0])
    assert (
        f"Maximilienne {scored['scores'][0]:+}, Alexandre" in you.page.locator(".announcements").inner_text()
    )

    sheet = you.open("Scores").locator(".tarot-sheet")
    expect(sheet.locator("thead th")).to_have_text(NAMES)
    assert sheet.locator("bdi, td").evaluate_all(OVERFLOWING) == []
    you.press("Back to the table")
    assert you.page.evaluate(STATUS_AFTER_DEAL, 3) == "The next deal is coming"
    assert you.page.evaluate(STATUS_AFTER_DEAL, 4) == "That was the last deal"
    you.press("Final scores")
    alex.next("finished")


@pytest.mark.long
def test_a_defender_sees_a_poignee_and_a_lone_taker_in_french(person, tcp):
    you = person(NAMES[0], PHONE, locale="fr-FR")
    deal = dealt("2T 3T", "4T", "5T", "6T", f"{run_of('12T', '21T')} KH", first=1)
    made, friends = table_of_five(you, tcp, deal, rules=["poignee"])
    alex, dan = friends[0], friends[-1]
    for friend in friends:
        friend.act("bid", contract="garde_contre" if friend is dan else "pass")
    you.press("Passe")
    alex.next("taken")
    dan.act("call", card="KH")
    expect(badges(you, "Dan")).to_have_text(["Garde contre", "Seul"])
    you.sees("Chien caché, à la défense", ".caption")

    # It is shown in the middle of a trick, and is still there at our turn in the next one.
    for friend, card in zip(friends[:-1], ["4T", "5T", "6T"], strict=True):
        friend.act("play", card=card)
    dan.act("poignee", cards=run_of("12T", "21T").split())
    dan.act("play", card="21T")
    you.play_any(holding=15)
    alex.next("trick")
    dan.act("play", card="20T")
    expect(you.page.locator(".tarot-trick .card")).to_have_count(1)
    expect(you.page.locator(".tarot-shown .card")).to_have_count(10)
    expect(badges(you, "Dan")).to_contain_text(["Double poignée"])
    assert you.sticks_out() == []

    # Whoever comes back is told what was played for them.
    alex.ok("set_options", options={"away_seconds": 0}, **made)
    you.page.goto("/")
    alex.next("stood_in", seat=0)
    you.page.goto(f"/t/{made['table']}")
    you.sees("Un robot a joué un coup pour vous.", ".dock")


@pytest.mark.long
def test_a_secret_partner_knows_it_and_a_petit_sec_fits_the_cloth(person, tcp):
    you = person(NAMES[0], PHONE)
    _, friends = table_of_five(you, tcp, dealt("KH", "", "", "", "", first=1), rules=["secret-partner"])
    alex = friends[0]
    for friend in friends:
        friend.act("bid", contract="garde_sans" if friend is alex else "pass")
    you.press("Pass")
    alex.next("taken")
    alex.act("call", card="KH")
    expect(you.page.locator(".badge")).to_have_text(["Secret partner", "Garde sans"])
    you.sees("partner unknown", ".caption")

    options = {"deal": dealt("", "1T -T -X", ""), "pause_seconds": 600}
    made = alex.ok("create", game="tarot", seats=3, rules=["petit-sec"], options=options)
    you.sit(made["table"])
    alex.ok("start", fill=True, **made)
    expect(you.page.locator(".centre .card")).to_have_count(24)
    you.sees("Petit sec · Hector", ".centre")
    assert you.page.locator(".tarot-laid").evaluate(INSIDE_THE_CENTRE)
