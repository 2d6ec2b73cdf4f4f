"""Games that the page has never heard of, with no renderer, with the manual's, and with a broken one."""

import re

import pytest
from playwright.sync_api import expect

from brelan_clients._browser import FOLDER
from tests.browser.people import PHONE
from tests.support.backups import back_up, restore
from tests.support.server import EXAMPLES, ROOT, Server, lay_pack, pip_install

MANUAL = (ROOT / "docs" / "renderers.md").read_text()
GAMES = """
from pathlib import Path

from attrs import define
from brelan import Game, Options, Text
from brelan_eights import Eights

@define
class Drawn(Eights):
    renderer = Path(__file__).parent / "drawn"

@define
class Broken(Eights):
    renderer = Path(__file__).parent / "broken"

FORM = {"type": "object", "required": ["size"], "properties": {"size": {"enum": ["small", "large"]}}}

@define
class Bazaar(Game[Options]):
    title = Text("Bazaar")
    seats = (1, 2)

    def start(self):
        self.table.turn.give(0)

    def offers(self, seat):
        return [
            {"type": "sell", "goods": {"pick": 2, "of": ["silk", "tea", "tea"], "must": ["silk"]}},
            {"type": "pack", "spices": {"pick": 2, "of": ["mace", "clove", "anise"]}},
            {"type": "haggle", "seat": [0], "remark": {"text": 20}},
            {"type": "order", "crate": {"form": FORM}},
            {"type": "dance", "steps": {"from-the-future": 3}},
        ]

    def act(self, seat, action):
        self.table.emit("done", action=action)

    def private_view(self, seat):
        return {"hand": ["tea", "silk", "tea"], "purse": {"gold": 3}}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    for example in ("brelan-eights", "brelan-sealed-bids"):
        pip_install(EXAMPLES / example, site)
    files = {
        "others/__init__.py": GAMES,
        "others/drawn/renderer.js": re.search(r"```js\n(.*?)```", MANUAL, re.DOTALL)[1],
        "others/broken/renderer.js": "export default () => ({ centre() { throw new Error('no cloth'); } });",
    }
    games = {name: f"others:{name.title()}" for name in ("drawn", "broken", "bazaar")}
    lay_pack(site, "others", "1.0", {"brelan.games": games}, files)
    with Server(tmp_path_factory.mktemp("server"), site=site, forked=True) as started:
        yield started


def against_bots(ana, tess, game, seats=2, **options):
    made = tess.ok("create", game=game, seats=seats, options={"bot_seconds": 0} | options)
    ana.sit(made["table"])
    tess.ok("watch", table=made["table"])
    tess.ok("start", fill=True, **made)


@pytest.mark.long
def test_crazy_eights_is_played_to_its_end(person, tcp):
    ana, tess = person("Ana", PHONE), tcp()
    against_bots(ana, tess, "eights", seats=6)
    while True:
        tess.until(lambda: tess.view["turn"] == [0] or tess.view["phase"] == "finished")
        if tess.view["phase"] == "finished":
            break
        expect(ana.page.locator(".held")).to_have_count(tess.view["counts"][0])
        expect(ana.page.locator(".pile .card")).to_have_attribute("data-card", *tess.view["piles"]["discard"])
        expect(ana.button("Draw")).to_be_visible()
        if ana.playable.count():
            ana.play_any(holding=tess.view["counts"][0])
            tess.next("played", seat=0)
        else:
            ana.press("Draw")
            tess.next("drew", seat=0)
    winner = tess.view["players"][tess.view["scores"].index(1)]["name"]
    expect(ana.page.locator(".standings li").first).to_contain_text(winner)


@pytest.mark.long
def test_sealed_bids_shows_the_games_own_keys_under_their_labels(person, tcp):
    ana, tess = person("Ana", PHONE, locale="fr-FR"), tcp()
    made = tess.ok("create", game="sealed-bids", options={"lots": 2})
    ana.sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **made)
    own = ana.page.get_by_role("group", name="Ana")
    for purse in (12, 7):
        expect(own).to_contain_text(f"Pièces {purse}")
        lot = ana.page.locator(".fact", has_text="Valeur de ce lot").locator("dd")
        expect(lot).to_have_text(str(tess.sync()["lot"]))
        ana.page.get_by_role("spinbutton", name="Pièces").fill("5")
        ana.press("Enchérir")
        expect(ana.page.locator(".fact", has_text="Votre offre").locator("dd")).to_have_text("5")
        tess.act("bid", coins=1)
    ana.sees("Meilleure collection", ".ending")
    expect(ana.page.locator(".standings b")).to_have_text(["3", "0"])


@pytest.mark.long
def test_the_cloth_keeps_no_news_that_a_restored_backup_has_undone(person, tcp, serve, server):
    own = serve(site=server.site)
    ana, tess = person("Ana", PHONE, at=own), tcp(at=own)
    made = tess.ok("create", game="sealed-bids", options={"away_seconds": 600})
    ana.sit(made["table"])
    tess.ok("join", table=made["table"])
    tess.ok("start", **made)
    back_up(own)
    tess.act("bid", coins=5)
    ana.page.get_by_role("spinbutton", name="Coins").fill("5")
    ana.press("Bid")
    ana.sees("the lot is withdrawn", ".news")
    restore(own)
    ana.sees("lost the last moves", ".toast")
    expect(ana.page.locator(".news")).to_have_text("")


@pytest.mark.long
def test_every_kind_of_choice_can_be_filled_in(person, tcp):
    ana, tess = person("Ana"), tcp()
    against_bots(ana, tess, "bazaar", seats=1)
    expect(ana.page.locator(".fact")).to_have_text("PurseGold 3")
    expect(ana.page.locator(".controls")).not_to_contain_text("Dance")
    ana.pick("silk")
    ana.pick("tea")
    ana.press("Sell")
    assert tess.next("done")["action"] == {"type": "sell", "goods": ["silk", "tea"]}
    ana.press("Pack…")
    ana.page.get_by_label("Anise").check()
    ana.page.get_by_label("Mace").check()
    ana.press("Pack")
    assert tess.next("done")["action"] == {"type": "pack", "spices": ["anise", "mace"]}
    expect(ana.page.get_by_role("dialog")).to_have_count(0)
    ana.page.get_by_label("Remark").fill("Too dear")
    ana.press("Haggle")
    assert tess.next("done")["action"] == {"type": "haggle", "seat": 0, "remark": "Too dear"}
    ana.press("Order…")
    ana.page.get_by_label("Size").select_option(label="Large")
    ana.press("Order")
    assert tess.next("done")["action"] == {"type": "order", "crate": {"size": "large"}}


def test_the_manuals_renderer_draws_its_table(person, tcp):
    ana, tess = person("Ana"), tcp()
    against_bots(ana, tess, "drawn")
    ana.press("Stock")
    tess.next("drew", seat=0)
    expect(ana.page.locator(".held")).to_have_count(6)
    expect(ana.button("Draw")).to_have_count(0)


def test_a_broken_renderer_leaves_the_generic_table(person, tcp):
    ana, tess = person("Ana"), tcp()
    against_bots(ana, tess, "broken")
    ana.glimpses("own table failed")
    ana.press("Draw")
    tess.next("drew", seat=0)
    assert "no cloth" in ana.faults.pop()


def test_the_manual_names_the_whole_renderer_api():
    source = (FOLDER / "brelan.js").read_text()
    exported = [
        name for names in re.findall(r"export \{(.*?)\}", source) for name in re.findall(r"\w+", names)
    ]
    members = re.findall(r"@property \{.*\} \[?(\w+)", source)
    assert len(exported) > 20
    assert len(members) > 20
    assert [name for name in exported + members if not re.search(rf"`{name}[`(]", MANUAL)] == []


def test_the_shell_names_no_game_and_parses_no_markup():
    forbidden = re.compile(r"\b(mao|tarot)\b", re.IGNORECASE)
    markup = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|DOMParser|document\.write")
    shell, renderers = [*FOLDER.rglob("*.*")], [*ROOT.glob("plugins/*/*/web/*.js")]
    assert shell
    assert renderers
    assert [file.name for file in shell if forbidden.search(file.read_text())] == []
    assert [file.name for file in shell + renderers if markup.search(file.read_text())] == []
