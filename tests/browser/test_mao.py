import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.server import lay_pack

UNHURRIED = {"turn_seconds": 0, "grace_seconds": 600, "vote_seconds": 600}
HURRAH = '''
from brelan_mao import Say, hookimpl

@hookimpl
def card_played(play):
    """A nine is cheered."""
    return Say("Hurrah", "Hourra") if play.card.rank == 9 else None
'''


def table_of_three(person, tcp, server, hands, *, preset="classic", **options):
    tess = tcp(at=server)
    deal = {"hands": [hand.split() for hand in hands], "top": "4C"}
    made = tess.ok("create", game="mao", preset=preset, options=UNHURRIED | {"deal": deal} | options)
    ana, ben = person("Ana", at=server).host(made), person("Ben", PHONE, at=server).sit(made["table"])
    tess.ok("join", table=made["table"])
    ana.press("Start the game")
    tess.next("deal")
    return ana, ben, tess


@pytest.mark.long
def test_a_round_with_an_invented_rule_and_a_hot_loaded_one(person, tcp, serve):
    server = serve()
    hands = ["3C", "5C 6D 9D KS QS", "6C 9C JS 2H 3H"]
    ana, ben, tess = table_of_three(person, tcp, server, hands, preset="beginner")
    ana.page.get_by_label("Speech").fill("Mao")
    ana.play("3C")
    tess.next("out", seat=0)

    ana.press("Invent a rule")
    ana.press("Whole form")
    ana.page.get_by_label("a 6").check()
    ana.page.get_by_label("The words").fill("Ahoy")
    expect(ana.page.locator("dialog .mao-sentence")).to_contain_text("lays a 6")
    sentence = ana.page.locator("dialog .mao-sentence").inner_text()
    ana.press("Propose this rule")
    ana.page.get_by_role("button", name="Say “A new rule is in effect”").click(timeout=120_000)
    tess.next("rule_added")

    panel = ana.open("Host", "House rules")
    assert "spades" not in panel.inner_text()
    ana.press("Show the rules")
    expect(panel.get_by_role("list", name="At this table")).to_contain_text("spades")
    lay_pack(server.site, "cheers", "1.0", {"brelan.rules.mao": {"cheer": "cheers"}}, {"cheers.py": HURRAH})
    ana.press("Load", panel.get_by_role("listitem", name="cheer"))
    tess.next("rule_added")
    panel.locator("summary", has_text="Clocks").click()
    panel.get_by_label("Seconds to say or do a thing").fill("0.2")
    ana.press("Apply")
    tess.until(lambda: tess.view["options"]["grace_seconds"] == 0.2)

    ben.play("5C")
    tess.next("played", seat=1)
    assert "Ahoy" not in ben.page.content()
    tess.act("play", card="6C")
    ben.glimpses("Tess\xa0+1 Failure to say Ahoy", at="cloth")
    ana.press("Draw")
    tess.next("drew", seat=0)
    ben.press("Ahoy")
    ben.play("6D")
    assert tess.next("said", seat=1)["words"] == "Ahoy"
    tess.act("draw")
    ana.press("Draw")
    tess.next("drew", seat=0)
    ben.play("9D")
    ben.glimpses("Ben\xa0+1 Failure to say Hurrah", at="cloth")
    assert [(each["seat"], each["phrase"]) for each in tess.seen("penalty")] == [(2, "Ahoy"), (1, "Hurrah")]
    assert ben.sticks_out() == []
    assert sentence not in ben.page.content()

    ben.open("Scores")
    ana.press("End")
    ana.press("End the game")
    expect(ben.page.locator("aside")).to_have_count(0)
    expect(panel.locator("summary")).to_have_text(["The game", "Players"])
    invented = ben.page.locator(".mao-reveal li", has_text=sentence)
    expect(invented).to_contain_text("Invented by Ana")
    expect(invented).to_contain_text("Tess ×1")
    expect(ben.page.locator(".mao-reveal li", has_text="A nine is cheered")).to_contain_text("Ben ×1")
    with ben.page.expect_download() as saved:
        ben.press("Save as a rule file")
    assert tomllib.loads(saved.value.path().read_text())["then"] == [{"say": "Ahoy"}]

    ana.press("Rematch", ana.page.locator(".ending"))
    ana.sees("Invite your friends")
    panel = ana.open("Host", "House rules")
    ana.press("Show the rules")
    file = {"name": "Six Ahoy.toml", "mimeType": "text/plain", "buffer": saved.value.path().read_bytes()}
    panel.get_by_label("Load a rule file").set_input_files(file)
    expect(panel.get_by_role("list", name="At this table")).to_contain_text("six-ahoy", timeout=120_000)


@pytest.mark.long
def test_the_page_is_the_same_whichever_rules_are_in_force(person, tcp):
    ana, pages = person("Ana"), []
    for preset in ("bare", "classic"):
        tess = tcp()
        deal = {"hands": [["QS", "7H", "AC", "JD"], ["2C", "3C"]], "top": "4C"}
        made = tess.ok("create", game="mao", preset=preset, options=UNHURRIED | {"deal": deal})
        ana.sit(made["table"])
        tess.ok("join", table=made["table"])
        tess.ok("start", **made)
        expect(ana.playable).to_have_count(4)
        ana.page.reload()
        expect(ana.playable).to_have_count(4)
        ana.open("Table")
        pages.append(ana.page.locator(".room").inner_html().replace(made["table"], "CODE"))
    assert pages[0] == pages[1]
    assert not [word for word in ("Thank", "Last card", "Knar", "nice day") if word in pages[0]]


@pytest.mark.long
def test_speech_gestures_accusations_votes_and_a_point_of_order(person, tcp, server):
    hands = ["4S 2D 3D", "QS 5D 6D", "7H 8H 9H"]
    ana, ben, tess = table_of_three(person, tcp, server, hands, referee="players", call_seconds=600)
    ana.play("4S")
    tess.next("played", seat=0)
    ana.page.keyboard.type("Oops")
    expect(ana.page.get_by_label("Speech")).to_have_value("Oops")
    ana.press("Clear")
    ana.press("4")
    ana.press("spades")
    ana.press("Say")
    assert tess.next("said", seat=0)["words"] == "4 of spades"
    ben.glimpses("4 of spades", at="Ana")

    tess.act("play", card="7H")
    ben.press("Accuse")
    ben.page.get_by_label("Of what?").select_option(label="Out of turn")
    ben.press("Accuse", ben.page.get_by_role("dialog"))
    assert tess.next("penalty", seat=2)["by"] == 1

    tess.act("accuse", seat=0, reason="cheating", text="peeked")
    ben.sees("peeked", ".mao-notice")
    expect(ana.button("Guilty")).to_have_count(0)
    ben.press("Guilty")
    assert tess.next("verdict")["guilty"]

    ana.press("Gesture")
    ana.page.get_by_label("What do you do?").fill("bow to")
    ana.press("Tess")
    ana.press("Do it")
    ben.press("Gesture")
    ben.press("bow to Tess")
    assert tess.next("did", seat=1)["gesture"] == "bow to Tess"

    ben.press("Point of order")
    ana.sees("Called by Ben")
    assert {card[0] for card in ana.hand} == {"?"}
    ben.press("End point of order")
    expect(ana.held("2D")).to_be_visible()

    held = tess.sync()["counts"][2]
    ana.press("Tess", ana.open("Host").get_by_role("group", name="Take back"))
    tess.next("taken_back", seat=2)
    assert tess.sync()["counts"][2] < held


@pytest.mark.long
def test_an_inventor_picks_an_installed_rule_or_seals_one(person, tcp):
    tess = tcp()
    deal = {"hands": [["3C"], ["5C"], ["6C", "9C"], ["6D", "9D"]], "top": "4C"}
    made = tess.ok("create", game="mao", preset="beginner", options=UNHURRIED | {"deal": deal})
    ana, ben = person("Ana").sit(made["table"]), person("Ben", PHONE).sit(made["table"])
    for player in (tess, tcp("Ulysse")):
        player.ok("join", table=made["table"])
    tess.ok("start", **made)
    for seat, (player, card) in enumerate([(ana, "3C"), (ben, "5C")]):
        player.page.get_by_label("Speech").fill("Mao")
        player.play(card)
        tess.next("out", seat=seat)
        player.press("Invent a rule")

    ana.press("Pick")
    ana.press("Show the list")
    ana.page.get_by_role("searchbox").fill("badgers")
    ana.page.get_by_role("radio").check()
    ben.press("Write")
    ben.page.get_by_label("in your own words").fill("No smiling")
    for player in (ana, ben):
        player.press("Propose this rule")
        player.touch(player.page.get_by_role("button", name="Say “A new rule is in effect”"), timeout=120_000)
        tess.next("rule_added")
    expect(ana.open("Table")).to_contain_text("badgers")
    ben.press("Penalise")
    ben.page.get_by_role("radio", name="Tess").check()
    ben.page.get_by_label("The call").fill("Smiling")
    ben.page.keyboard.press("Enter")
    assert tess.next("penalty", seat=2)["call"] == "Smiling"


def test_a_full_table_a_full_hand_and_many_phrases_fit_a_phone(person, tcp):
    tess = tcp()
    made = tess.ok(
        "create", game="mao", preset="bare", options=UNHURRIED | {"hand_size": 13, "bot_seconds": 60}
    )
    ana = person("Ana", PHONE).sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", fill=True, **made)
    tess.act("say", text="8 Knock, queen of hearts, spades")
    tess.act("say", text=", ".join(f"Long phrase number {number}" for number in range(6)))
    expect(ana.page.locator(".mao-phrase")).to_have_count(7)
    expect(ana.page.locator(".mao-phrases button").first).to_have_text("Knock")
    expect(ana.page.locator(".seat")).to_have_count(12)
    assert ana.sticks_out() == []
