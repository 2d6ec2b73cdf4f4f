import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.server import lay_pack

BROKEN = '''
from brelan_mao import hookimpl

@hookimpl
def card_played(play):
    """Falls over."""
    raise ValueError("tripped on the rug")
'''


def issued_fragment(host, name, button):
    host.press(button, host.page.get_by_role("listitem", name=name))
    link = host.page.get_by_role("dialog").get_by_label("Link", exact=True).input_value()
    host.press("Close")
    return link[link.index("#") :]


@pytest.mark.long
def test_a_host_runs_an_evening(person, tcp):
    tess = tcp()
    made = tess.ok("create", game="tarot", seats=4, options={"bot_seconds": 60, "away_seconds": 600})
    ana, ben = person("Ana", PHONE).host(made), person("Ben").sit(made["table"])
    assert "#" not in ana.page.url
    tess.ok("join", table=made["table"])
    ana.press("Add a bot")
    ana.press("Remove Hector")
    ana.sees("3/4")
    ana.press("Add a bot")
    ana.press("Start the game")

    panel = ana.open("Host", "Players")
    ana.press("Pause")
    ben.sees("Paused", ".stage")
    ana.press("Resume")
    tess.next("resumed")
    ana.press("Mute", panel.get_by_role("listitem", name="Tess"))
    tess.until(lambda: tess.view["players"][2].get("muted"))

    cleo = person("Cleo").sit(made["table"], issued_fragment(ana, "Hector", "Give this seat away"))
    assert tess.next("replaced", seat=3)["name"] == "Cleo"
    expect(cleo.page.locator(".held")).to_have_count(18)

    hand = ben.hand
    ben.open("Table")
    ben.press("Leave the table")
    ben.context.close()
    ben = person("Ben").sit(made["table"], issued_fragment(ana, "Ben", "New link to this seat"))
    expect(ben.page.locator(".held")).to_have_count(18)
    assert ben.hand == hand

    ana.press("Make host", panel.get_by_role("listitem", name="Ben"))
    ana.press("Hand over")
    expect(ana.button("Host")).to_have_count(0)
    ben.open("Host")
    ben.press("Rematch")
    ben.press("Rematch", ben.page.get_by_role("dialog"))
    rematch = tess.next("rematch")["table"]
    for player in (ana, ben, cleo):
        expect(player.page.locator(".invitation-code")).to_contain_text(rematch)
        expect(player.page.locator(".waiting .row", has_text="you")).to_contain_text(player.name)
    expect(ben.button("Start the game")).to_be_enabled()


@pytest.mark.long
def test_a_host_sets_a_rule_unloads_it_and_hears_of_a_fault(person, tcp, serve):
    server = serve()
    lay_pack(server.site, "clumsy", "1.0", {"brelan.rules.mao": {"clumsy": "clumsy"}}, {"clumsy.py": BROKEN})
    tess = tcp(at=server)
    options = {"turn_seconds": 0, "deal": {"hands": [["2C", "3C"], ["7C", "8C"]], "top": "4C"}}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    ana = person("Ana", at=server).host(made)
    tess.ok("join", table=made["table"])
    ana.press("Start the game")
    panel = ana.open("Host", "House rules")
    ana.press("Show the rules")

    def loaded():
        return {rule["name"]: rule["params"] for rule in tess.ok("table_rules", **made)["rules"]}

    ana.press("Load", panel.get_by_role("listitem", name="skip"))
    ana.page.get_by_role("dialog").get_by_role("spinbutton").fill("8")
    ana.page.keyboard.press("Enter")
    tess.next("rule_added")
    assert loaded()["skip"] == {"rank": 8}
    ana.press("Unload", panel.get_by_role("listitem", name="skip"))
    tess.next("rule_removed")
    assert "skip" not in loaded()

    ana.press("Load", panel.get_by_role("listitem", name="clumsy"))
    tess.next("rule_added")
    ana.open("Log")
    ana.play("2C")
    ana.glimpses("clumsy")
    expect(ana.open("Host").locator(".trouble")).to_contain_text("tripped on the rug")
