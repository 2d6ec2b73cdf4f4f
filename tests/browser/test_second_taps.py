"""A second tap never lands on what the first brought up, and a deliberate one is never held back."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import CORNER, LAPTOP, PHONE
from tests.support.server import EXAMPLES, Server, lay_pack
from tests.tarot.tables import dealt

BRISK = {"deals": 1, "pause_seconds": 0, "bot_seconds": 0}
QUIZ = """
from pathlib import Path

from attrs import define
from brelan import Game, Options, Text

@define
class Quiz(Game[Options]):
    title = Text("Quiz")
    seats = (1, 1)
    renderer = Path(__file__).parent / "web"
    question: int = 1

    def start(self):
        self.table.turn.give(0)

    def offers(self, seat):
        return [{"type": "answer"}]

    def act(self, seat, action):
        self.question += 1

    def public_view(self):
        return {"question": self.question}
"""
# It knows nothing of second taps, and takes presses in every way that a renderer can.
RENDERER = """
import { h } from "/brelan.js";

export default function quiz(table) {
  let count = 0;
  let covered = true;
  const answer = () => table.act({ type: "answer" });
  const style = { padding: "12px" };
  addEventListener("keydown", ({ key }) => key === "a" && answer());
  return {
    centre: () => [
      h("p", null, `Question ${table.view.question}, count ${count}`),
      h("div.pad", { key: table.view.question, style, onpointerdown: answer }, "Pad"),
    ],
    controls: () => [
      h("button", { onclick: answer }, "Answer"),
      h("button", { onclick: () => Promise.all([answer(), answer()]) }, "Two"),
      h("button", { onclick: () => count++ }, "More"),
      covered
        ? h("button", { onclick: () => (covered = false) }, "Uncover")
        : h("button", { onclick: answer }, "Give up"),
    ],
  };
}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    files = {
        "quiz/__init__.py": QUIZ,
        "quiz/web/renderer.js": RENDERER,
        "bids.py": (EXAMPLES / "brelan-sealed-bids/brelan_sealed_bids/__init__.py").read_text(),
    }
    lay_pack(site, "quiz", "1.0", {"brelan.games": {"quiz": "quiz:Quiz", "bids": "bids:SealedBids"}}, files)
    with Server(tmp_path_factory.mktemp("server"), site=site) as started:
        yield started


def moves(player):
    """The types of the moves that the page has sent, once all are answered."""
    expect(player.page.locator("[aria-busy]")).to_have_count(0)
    return [request["action"]["type"] for request in player.sent("act")]


def centre_of(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.long
def test_at_tarot_it_calls_no_king_and_announces_no_chelem(person, tcp):
    ana, tess = person("Ana", PHONE), tcp()
    options = BRISK | {"deal": dealt("2S 3S 4S 5S", "6S", "7S", "KH", "8S", first=1)}
    made = tess.ok("create", game="tarot", seats=5, preset="fft", options=options)
    ana.sit(made["table"])
    friends = [tess, *(tcp(name) for name in ("Ben", "Cleo", "Dan"))]
    for friend in friends:
        friend.ok("join", table=made["table"])
    tess.ok("start", **made)
    for friend in friends:
        friend.act("bid", contract="pass")

    bid = ana.page.get_by_role("button", name="Garde ×2")
    expect(bid).to_be_visible()
    x, y = centre_of(bid)
    ana.twice(bid, once_there=ana.button("king of hearts"))
    # Wherever the finger strays to.
    with ana.hurrying(gap=0):
        for across, down in [(-30, -30), (30, -30), (-30, 30), (30, 30)]:
            ana.touch_point(x + across, y + down)
    assert moves(ana) == ["bid"]
    ana.press("king of hearts")

    expect(ana.held("2S")).to_have_attribute("aria-pressed", "false")
    # A double tap picks a card once, and its neighbours can follow as fast as a thumb goes.
    ana.twice(ana.held("2S"), position=CORNER, force=True)
    with ana.hurrying(gap=60):
        ana.pick("3S")
        ana.pick("4S")
    expect(ana.page.locator(".held[aria-pressed=true]")).to_have_count(3)
    x, y = centre_of(ana.button("Discard"))
    ana.twice(ana.button("Discard"), once_there=ana.button("No"))
    with ana.hurrying(gap=0):
        for across in (-40, -20, 20, 40):
            ana.touch_point(x + across, y)
    assert moves(ana) == ["bid", "call", "discard"]
    expect(ana.page.get_by_role("dialog")).to_have_count(0)
    ana.press("No")
    tess.until(lambda: tess.view["phase"] == "play")


def test_the_last_bidder_does_not_bid_on_the_next_lot(person, tcp):
    ana, tess = person("Ana"), tcp()
    made = tess.ok("create", game="bids", options={"lots": 4})
    ana.sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **made)
    coins, own = ana.page.get_by_role("spinbutton"), ana.page.get_by_role("group", name="Ana")

    tess.act("bid", coins=0)
    coins.fill("5")
    ana.twice(ana.button("Bid"), once_there=own.get_by_text("Coins 7"))
    assert moves(ana) == ["bid"]

    tess.act("bid", coins=0)
    coins.fill("2")
    coins.press("Enter")
    expect(own).to_contain_text("Coins 5")
    with ana.hurrying():
        ana.page.keyboard.press("Enter")
    assert moves(ana) == ["bid"] * 2
    assert [event["coins"] for event in tess.seen("opened") if event["seat"] == 0] == [5, 2]


@pytest.mark.long
@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
def test_sit_down_add_a_bot_and_start_count_once_with_lag(person, tcp, device):
    ana, tess = person("Ana", device), tcp()
    made = tess.ok("create", game="mao", preset="bare", options={"bot_seconds": 60, "turn_seconds": 0})
    ana.page.goto(f"/t/{made['table']}#host={made['host_token']}")
    ana.page.locator("input[autocomplete=nickname]").fill("Ana")
    tess.ok("watch", table=made["table"])
    ana.lag(200)
    for name in ("Sit down", "Add a bot", "Start the game"):
        ana.twice(ana.button(name))
    expect(ana.page.locator(".held")).to_have_count(7)
    assert [len(ana.sent(kind)) for kind in ("join", "add_bot", "start", "act")] == [1, 1, 1, 0]
    assert [player["bot"] for player in tess.sync()["players"]] == [False, True]
    assert "toast" not in (ana.page.locator("html").get_attribute("data-glimpses") or "")

    # Nor does it answer the question that it raised, or shut it.
    ana.open("Host")
    ana.twice(ana.button("End"), once_there=ana.page.get_by_role("dialog"))
    ana.press("Cancel")
    assert ana.sent("close") == []


def test_a_renderer_that_knows_nothing_of_it_is_covered_too(person, tcp):
    ana, tess = person("Ana"), tcp()
    made = tess.ok("create", game="quiz")
    ana.sit(made["table"])
    tess.ok("start", **made)
    keys = ana.page.keyboard

    def question(number):
        return ana.page.get_by_text(f"Question {number},")

    def stays_at(number):
        expect(question(number)).to_be_visible()
        assert len(moves(ana)) == number - 1

    ana.twice(ana.page.locator(".pad"), once_there=question(2))
    stays_at(2)
    ana.twice(ana.button("Uncover"), once_there=ana.button("Give up"))
    stays_at(2)

    ana.button("Answer").focus()
    for number, key in enumerate(["Enter", "Space", "a"], 3):
        keys.press(key)
        expect(question(number)).to_be_visible()
        with ana.hurrying():
            keys.press(key)
        stays_at(number)
    keys.down("Enter")
    expect(question(6)).to_be_visible()
    keys.down("Enter")  # held down, however long
    keys.up("Enter")
    stays_at(6)

    # While the answer is on its way: later, after a tap elsewhere, and by other means.
    place = centre_of(ana.button("Answer"))
    with ana.held_up():
        ana.touch_point(*place)
        expect(ana.button("Answer")).to_have_attribute("aria-busy", "true")
        ana.touch_point(*place)
        ana.press("More")
        ana.touch_point(*place)
        keys.press("Enter")
    stays_at(7)

    # What is meant goes through: two moves from one press, and a key of the renderer's own, over and over.
    ana.press("Two")
    stays_at(9)
    with ana.hurrying(gap=60):
        for _ in range(3):
            ana.press("More")
    ana.sees("count 4")


def test_a_slow_answer_starts_the_moment_again_and_then_it_is_over(person, tcp):
    ana, tess = person("Ana"), tcp()
    made = tess.ok("create", game="quiz")
    ana.sit(made["table"])
    tess.ok("start", **made)
    ana.page.clock.install()
    ana.page.clock.pause_at(ana.page.evaluate("Date.now()") / 1000 + 1)
    with ana.held_up():
        ana.press("Answer")
        ana.page.clock.run_for(2000)
    ana.sees("Question 2,")
    assert len(moves(ana)) == 1
    with ana.hurrying(gap=2350):
        ana.press("Answer")
    assert len(moves(ana)) == 1
    with ana.hurrying(gap=100):
        ana.press("Answer")
    ana.sees("Question 3,")


@pytest.mark.long
@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["mouse", "touch"])
def test_a_quick_mao_player_is_not_held_back_and_draws_once(person, tcp, device):
    ana, tess = person("Ana", device), tcp()
    deal = {"hands": [["2C", "3C", "5C", "6C", "7C", "8C", "9C", "10C"], ["7H", "8H"]], "top": "4C"}
    made = tess.ok("create", game="mao", preset="bare", options={"turn_seconds": 0, "deal": deal})
    ana.sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **made)
    expect(ana.playable).to_have_count(8)

    # The card that slides under the finger is neither played nor lifted.
    if ana.phone:
        ana.pick("6C")
    ana.twice(ana.held("6C"), ana.page.locator('.centre [data-card="6C"]'), position=CORNER, force=True)
    assert moves(ana) == ["play"]
    expect(ana.page.locator(".held.raised")).to_have_count(0)

    ana.press("7")
    with ana.held_up(), ana.hurrying(gap=60):
        ana.press("spades")
        for card in ("2C", "3C", "5C"):
            ana.play(card)
    tess.next("said", words="7 of spades")
    assert moves(ana) == ["play"] * 4

    ana.twice(ana.button("Draw"))
    assert moves(ana)[4:] == ["draw"]
