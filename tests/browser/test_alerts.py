"""Sounds, vibration, notifications and the lit screen."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.people import PATIENCE, PHONE

# What reaches the speaker, the motor and the screen is noted on its way. `away` stands for another tab.
NOTE_SIGNALS = """
window.signals = [];
window.away = false;
Object.defineProperty(document, "hidden", { get: () => away });
for (const source of [OscillatorNode, AudioBufferSourceNode]) {
    const { start } = source.prototype;
    source.prototype.start = function (...when) {
        signals.push({ sine: "chime", triangle: "penalty" }[this.type] ?? "card");
        start.apply(this, when);
    };
}
navigator.vibrate = () => signals.push("vibration");
window.notifications = [];
const { showNotification } = ServiceWorkerRegistration.prototype;
ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await showNotification.call(this, title, options);
    notifications.push(`${title}: ${options.body}`);
};
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
NOTIFICATIONS = """async () => {
    const worker = await navigator.serviceWorker.getRegistration();
    const shown = (await worker?.getNotifications()) ?? [];
    return shown.map(({ title, body }) => `${title}: ${body}`);
}"""
UNHURRIED = {"turn_seconds": 0, "grace_seconds": 600, "vote_seconds": 600}
HANDS = [["2C", "3C", "5C", "9H", "9D"], ["6C", "7C", "8C", "10C"], ["2D", "7D", "8D"]]


def listener(person, *how, **settings):
    ana = person("Ana", *how, **settings)
    ana.context.add_init_script(NOTE_SIGNALS)
    return ana


def signals(ana):
    """Those since the last look."""
    return set(ana.page.evaluate("signals.splice(0)"))


def go_away(ana, away=True):
    ana.page.evaluate("to => { away = to; document.dispatchEvent(new Event('visibilitychange')); }", away)


def notified(ana, wanted):
    """The browser tells nobody when its notifications change, so they are asked for until they do.

    Chromium seems to lose one that is asked for while it is being shown, so the showing is waited for first.
    """
    ana.page.wait_for_function("wanted => wanted.every((each) => notifications.includes(each))", arg=wanted)
    deadline = time.monotonic() + PATIENCE
    while (shown := ana.page.evaluate(NOTIFICATIONS)) != wanted:
        assert time.monotonic() < deadline, shown


def top_is(ana, card):
    expect(ana.page.locator(".mao-pile .card:not(.refused)").last).to_have_attribute("data-card", card)


@pytest.mark.long
def test_a_turn_finds_its_player_and_each_alert_has_a_switch(person, tcp):
    ana, tess = listener(person, PHONE, permissions=["notifications"]), tcp()
    options = UNHURRIED | {"show_turn": True, "deal": {"hands": HANDS[1::-1], "top": "4C"}}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    tess.ok("join", table=made["table"])
    ana.sit(made["table"])
    ana.open("Table", "Sounds and alerts")
    switches = ana.page.get_by_role("switch")
    assert switches.evaluate_all("all => all.map(one => one.checked)") == [True, True, False, True, True]
    ana.page.get_by_label("Notify me").check()
    assert ana.page.evaluate("locks") == 0

    go_away(ana)
    tess.ok("start", **made)
    notified(ana, [f"The game has begun: Mao {made['table']}"])
    assert signals(ana) == {"chime", "vibration", "card"}
    go_away(ana, False)
    notified(ana, [])
    assert ana.page.evaluate("locks") == 1

    go_away(ana)
    tess.act("play", card="6C")
    notified(ana, [f"Your turn: Mao {made['table']}"])
    assert signals(ana) == {"chime", "vibration", "card"}
    assert ana.page.title().startswith("● Your turn · Mao")
    go_away(ana, False)
    notified(ana, [])
    ana.play("2C")
    top_is(ana, "2C")
    assert signals(ana) == {"card"}
    ana.play("9H")
    ana.sees("+1", ".caption")
    assert signals(ana) == {"card", "penalty"}

    tess.ok("pause", **made)
    ana.sees("The game is paused.")
    assert ana.page.evaluate("locks") == 0
    tess.ok("resume", **made)
    ana.sees("Tess to play")
    assert ana.page.evaluate("locks") == 1

    ana.open("Table", "Sounds and alerts")
    for switch in switches.all():
        switch.uncheck()
    assert ana.page.evaluate("locks") == 0
    ana.page.reload()
    ana.open("Table", "Sounds and alerts")
    go_away(ana)
    tess.act("play", card="7C")
    expect(ana.page).to_have_title(f"● Your turn · Mao {made['table']} · Brelan")
    assert signals(ana) == set()
    assert ana.page.evaluate(NOTIFICATIONS) == []
    ana.page.get_by_label("Chime").check()
    ana.page.wait_for_function("() => signals.includes('chime')")


def test_a_hidden_turn_gives_no_signal_and_a_vote_does(person, tcp):
    ana, tess, ben = listener(person, PHONE), tcp(), tcp("Ben")
    options = UNHURRIED | {
        "referee": "players",
        "deal": {"hands": [HANDS[1], HANDS[0], HANDS[2]], "top": "4C"},
    }
    made = tess.ok("create", game="mao", preset="bare", options=options)
    tess.ok("join", table=made["table"])
    ana.sit(made["table"])
    ben.ok("join", table=made["table"])
    tess.ok("start", **made)
    top_is(ana, "4C")
    panel = ana.open("Log")
    signals(ana)

    # The turn comes to her, then goes to Ben, then to Tess: all three look and sound alike.
    for friend, card in [(tess, "6C"), (None, "2C"), (ben, "2D")]:
        if friend:
            friend.act("play", card=card)
        else:
            ana.press("Back to the table")
            ana.play(card)
            ana.open("Log")
        top_is(ana, card)
        assert signals(ana) == {"card"}
        assert ana.page.title() == f"Mao {made['table']} · Brelan"
        expect(panel.locator("header button")).to_have_count(1)

    tess.act("accuse", seat=2, reason="cheating", text="peeked")
    ana.press("Your vote", panel)
    assert signals(ana) == {"chime", "vibration"}
    ana.press("Not guilty")
    expect(ana.page).to_have_title(f"Mao {made['table']} · Brelan")


def test_a_browser_that_refuses_or_lacks_an_alert_says_so(person, tcp):
    ana, tess = person("Ana"), tcp()
    ana.context.add_init_script(
        "delete Navigator.prototype.vibrate; Notification.requestPermission = async () => 'denied'"
    )
    panel = ana.sit(tess.ok("create", game="tarot")["table"]).open("Table", "Sounds and alerts")
    expect(panel.get_by_label("Vibrate")).to_be_disabled()
    expect(panel).to_contain_text("not in this browser")
    panel.get_by_label("Notify me").click()
    ana.glimpses("blocks notifications")
    expect(panel.get_by_label("Notify me")).not_to_be_checked()
