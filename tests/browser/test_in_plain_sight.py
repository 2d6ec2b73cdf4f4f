"""What the page must not hide: a turn, the last move, a wrong field, a pack's rules, a button's game."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.server import Server, lay_pack

RULE = '''
from brelan_mao import hookimpl

@hookimpl
def card_played(play):
    """Nothing comes of it."""
'''
GAMES = """
from pathlib import Path

from attrs import Factory, define
from brelan import Game, Options, Text

@define
class Sudden(Game[Options]):
    title = Text("Sudden death")
    seats = (1, 1)
    texts = {"played": Text("{seat} plays the {card}.")}
    pile: list[str] = Factory(list)

    def start(self):
        self.table.turn.give(0)

    def offers(self, seat):
        return [{"type": "play", "card": ["AS"]}]

    def act(self, seat, action):
        self.pile.append("AS")
        self.table.emit("played", seat=seat, card="AS")
        self.table.finish()

    def public_view(self):
        return {"piles": {"discard": self.pile}}

    def private_view(self, seat):
        return {"hand": [] if self.pile else ["AS"]}

@define
class Tricky(Sudden):
    def public_view(self):
        trick = {"plays": [{"seat": 0, "cards": self.pile}], "winner": 0}
        sum = {"rows": [{"label": "Aces", "scores": [1]}]}
        return {"trick": {"plays": []}} | ({"last_trick": trick, "reckoning": sum} if self.pile else {})

@define
class Fussy(Sudden):
    renderer = Path(__file__).parent / "web"
"""
# It counts on somebody having the turn.
FUSSY_RENDERER = """export default (table) => ({
  centre: () => table.view.turn[0].toString(),
  ending: () => "Its own ending",
});"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    files = {
        "sudden/__init__.py": GAMES,
        "sudden/web/renderer.js": FUSSY_RENDERER,
        "idle.py": RULE,
    }
    games = {name: f"sudden:{name.title()}" for name in ("sudden", "tricky", "fussy")}
    lay_pack(
        site, "grannys-pack", "1.0", {"brelan.games": games, "brelan.rules.mao": {"idle": "idle"}}, files
    )
    with Server(tmp_path_factory.mktemp("server"), site=site) as started:
        yield started


def mao_for_two(ana, tess, hands, **options):
    """Tess has the first hand, and begins."""
    options |= {"turn_seconds": 0, "show_turn": True, "deal": {"hands": hands, "top": "4C"}}
    made = tess.ok("create", game="mao", preset="bare", options=options)
    tess.ok("join", table=made["table"])
    ana.host(made)
    tess.ok("start", **made)
    expect(ana.playable.first).to_be_visible()
    return made


@pytest.mark.long
def test_an_open_panel_or_dialog_shows_that_it_is_your_turn(person, tcp):
    ana, tess = person("Ana", PHONE), tcp()
    mao_for_two(ana, tess, [["2C", "3C", "9C"], ["5C", "6C"]])
    panel = ana.open("Log")
    expect(panel).not_to_contain_text("Your turn")
    tess.act("play", card="2C")
    for tab in ("Log", "Scores", "Table", "Host"):
        expect(ana.button("Your turn", ana.open(tab))).to_be_in_viewport(ratio=1)
    ana.press("Your turn")
    expect(panel).to_have_count(0)
    ana.play("5C")
    ana.sees("Tess to play")

    ana.press("Notes")
    notes = ana.page.get_by_role("dialog")
    expect(notes).not_to_contain_text("Your turn")
    tess.act("play", card="3C")
    expect(notes.get_by_text("Your turn", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.long
def test_the_last_move_is_seen_before_the_last_screen(person, tcp):
    ana, tess = person("Ana", PHONE), tcp()
    ending, winning_card = ana.page.locator(".ending"), ana.page.locator('.centre [data-card="AS"]')
    ana.page.clock.install()

    def begin(game):
        made = tess.ok("create", game=game)
        ana.sit(made["table"])
        tess.ok("start", **made)
        expect(ana.held("AS")).to_be_visible()
        return made

    # From here on, time passes only when the test says so.
    ana.page.clock.pause_at(ana.page.evaluate("Date.now()") / 1000 + 60)
    begin("sudden")
    ana.play("AS")
    expect(winning_card).to_be_visible()
    ana.page.clock.run_for(3000)
    expect(winning_card).to_be_visible()
    expect(ending).to_have_count(0)
    ana.page.clock.run_for(1000)
    expect(ending).to_be_visible()

    begin("tricky")
    ana.play("AS")
    expect(winning_card).to_be_visible()
    ana.press("See the result")
    expect(ending).to_be_visible()

    tess.ok("close", **begin("sudden"))
    expect(ending).to_be_visible()

    begin("fussy")
    ana.play("AS")
    expect(ending).to_contain_text("Its own ending")


def test_each_game_has_buttons_of_its_own_and_a_fold_opens_on_a_wrong_option(person):
    ana = person("Ana", PHONE)
    ana.page.goto("/")
    ana.page.get_by_label("Your name").fill("Ana")
    for game in ("Mao", "French Tarot"):
        expect(ana.button(f"Play now: {game}")).to_have_text("Play now")
    ana.press("New table: French Tarot")
    fold, deals = ana.page.locator("summary", has_text="Options"), ana.page.get_by_label("Deals")
    ana.touch(fold)
    deals.fill("-3")
    ana.touch(fold)
    expect(deals).to_be_hidden()
    ana.press("Open the table")
    expect(deals).to_be_focused()
    expect(deals).to_be_in_viewport()
    deals.fill("3")
    ana.press("Open the table")
    ana.sees("Invite your friends")


@pytest.mark.long
def test_a_host_and_an_inventor_find_rules_by_their_packs_name(person, tcp):
    ana, tess = person("Ana"), tcp()
    options = {"turn_seconds": 0, "deal": {"hands": [["3C"], ["5C", "6C"], ["5D", "6D"]], "top": "4C"}}
    made = tess.ok("create", game="mao", preset="beginner", options=options)
    ana.host(made)
    for friend in (tess, tcp("Ben")):
        friend.ok("join", table=made["table"])
    tess.ok("start", **made)

    panel = ana.open("Host", "House rules")
    ana.press("Show the rules")
    for words in ("grannys-pack", "Grannys pack", "grannys_pack nothing"):
        panel.get_by_role("searchbox").fill(words)
        expect(panel.locator(".rule strong")).to_have_text(["idle"])

    ana.page.get_by_label("Speech").fill("Mao")
    ana.play("3C")
    for name in ("Invent a rule", "Pick", "Show the list"):
        ana.press(name)
    inventor = ana.page.get_by_role("dialog")
    inventor.get_by_role("searchbox").fill("grannys")
    expect(inventor.locator("label.choice")).to_have_text(["Nothing comes of it."])
