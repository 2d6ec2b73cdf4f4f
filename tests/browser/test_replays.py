"""Finished games, opened from the lobby and stepped through."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.release.make_data import INVENTION
from tests.release.test_old_data import DATA, KEEP_FOR_EVER
from tests.support import classics
from tests.support.finished import almost_over, keyed, play_out, to_the_end
from tests.support.packs import SNAP, lay_snap
from tests.support.server import EXAMPLES, Server, pip_install

pytestmark = pytest.mark.long
both_sizes = pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
NAMES = ["Ana", "<b>Ben", "Cleo", "Dan"]
AT_ONCE = {"pause_seconds": 0, "turn_seconds": 0}
OLD_DATA = DATA / "format-1"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = classics.lay(lay_snap(tmp_path_factory.mktemp("site")))
    with Server(tmp_path_factory.mktemp("server"), site=site, forked=True) as started:
        yield started


def started(server, game, names, **create):
    """Each game's players have keys of their own, so that each lobby has one past game."""
    players = [keyed(server, name, key=f"{game}-{place}") for place, name in enumerate(names)]
    host = players[0].ok("create", game=game, **create)
    for player in players:
        player.ok("join", table=host["table"])
    players[0].ok("start", **host)
    return host, players


def hands_dealt(player):
    hands = [m["view"]["hand"] for m in player.messages if m.get("view", {}).get("hand") is not None]
    return [set(now) for before, now in zip([[], *hands], hands, strict=False) if len(now) > len(before) + 9]


@pytest.fixture(scope="module")
def tarot(server):
    return to_the_end(started(server, "tarot", NAMES, preset="fft", options=AT_ONCE | {"deals": 3})[1])


@pytest.fixture(scope="module")
def hearts(server):
    return to_the_end(started(server, "hearts", NAMES, options=AT_ONCE | {"deals": 1})[1])


@pytest.fixture(scope="module")
def mao(server):
    deal = {"hands": [["3H"], ["6H", "9C", "4C"], ["KC", "4D"]], "top": "5H"}
    options = {"deal": deal, "turn_seconds": 0, "grace_seconds": 0.3, "show_turn": True}
    host, players = started(server, "mao", NAMES[:3], options=options)
    ana, ben, _ = players
    ana.act("play", card="3H", say="3 Knar, Mao")
    ana.act("invent", rule=INVENTION)
    ana.until(lambda: ana.events[-1]["kind"] == "invention")
    ana.act("say", text="A new rule is in effect")
    ben.act("play", card="6H")
    ana.until(lambda: "Red six" in {event.get("phrase") for event in ana.events})
    ana.ok("close", **host)
    return players


def in_the_lobby(person, player, device, **how):
    viewer = person("Ana", device, **how)
    viewer.context.add_init_script(f"localStorage['brelan:key'] = {json.dumps(json.dumps(player.key))}")
    viewer.page.goto("/")
    return viewer


def open_replay(viewer, where=".past-games"):
    viewer.touch(viewer.page.locator(where).get_by_role("link", name="Replay"))
    expect(place(viewer)).to_have_text(re.compile(r"^1/\d+$"))
    return viewer


def place(viewer):
    return viewer.page.locator(".replay-line span")


def open_hands(viewer):
    rows = viewer.page.locator(".all-hands li")
    cards = "rows => rows.map(row => [...row.querySelectorAll('.card')].map(card => card.dataset.card))"
    return [set(row) for row in rows.evaluate_all(cards)]


def step_until(viewer, selector, **having):
    while viewer.page.locator(selector, **having).count() == 0:
        assert viewer.button("Step forward").get_attribute("aria-disabled") == "false"
        viewer.page.keyboard.press("ArrowRight")


def steps_through(viewer):
    """Every moment is drawn, by the real button, and no control ever leaves the screen."""
    seen = viewer.page.evaluate(
        """async () => {
            const seen = new Set();
            const next = document.querySelector('[aria-label="Step forward"]');
            while (next.ariaDisabled === "false") {
                next.click();
                await null;
                if (next.getBoundingClientRect().bottom > innerHeight) throw new Error("out of sight");
                document.querySelectorAll(".centre .card").forEach((card) => seen.add(card.dataset.card));
            }
            return [...seen];
        }"""
    )
    viewer.sees("Game over")
    return set(seen)


def laid(events, players):
    """With no pause, a trick is gathered in the very step of its last card."""
    cards = [event["card"] for event in events if event["kind"] == "played"]
    assert cards
    return set(cards) - set(cards[players - 1 :: players])


def test_a_past_games_buttons_stay_side_by_side_at_any_width(person, tarot):
    ana = in_the_lobby(person, tarot[0], PHONE)
    scores, replay = (ana.page.get_by_role("link", name=name) for name in ("Scores", "Replay"))
    for width in range(320, 500, 30):
        ana.page.set_viewport_size({"width": width, "height": 640})
        assert scores.bounding_box()["y"] == replay.bounding_box()["y"], width


@both_sizes
def test_tarot_with_all_hands_open_or_as_one_seat_saw_it(person, tarot, device):
    ana = in_the_lobby(person, tarot[0], device)
    expect(ana.page.locator(".past-games > .row")).to_contain_text(
        f"({tarot[0].view['scores'][0]})".replace("-", "−")
    )
    open_replay(ana)
    assert open_hands(ana) == [hands_dealt(player)[0] for player in tarot]
    assert ana.sticks_out() == []

    ana.page.get_by_label("Go to a deal").select_option("Deal 3")
    assert open_hands(ana) == [hands_dealt(player)[2] for player in tarot]
    ana.page.get_by_label("Whose cards are shown").select_option("<b>Ben")
    ana.page.get_by_label("Whose cards are shown").blur()
    assert (set(ana.hand), open_hands(ana)) == (hands_dealt(tarot[1])[2], [])
    expect(ana.page.locator(".side-bottom .name")).to_have_text("<b>Ben")

    step_until(ana, ".play:has(.tarot-trick .card) .side-bottom .to-act")
    ana.press("What would the bot play?")
    expect(ana.page.locator(".held.advised")).to_have_count(1)
    hand = ana.hand
    ana.press("Step forward")
    assert (len(ana.hand), ana.page.locator(".held.advised").count()) == (len(hand) - 1, 0)
    ana.press("Step back")
    assert ana.hand == hand
    assert steps_through(ana) >= laid(tarot[1].seen("played")[-68:], 4)
    expect(ana.page.locator(".tarot-sheet").first).to_be_visible()


@both_sizes
def test_each_of_maos_penalties_shows_its_rule(person, mao, device):
    ben = open_replay(in_the_lobby(person, mao[1], device))
    assert open_hands(ben) == [{"3H"}, {"6H", "9C", "4C"}, {"KC", "4D"}]
    step_until(ben, ".replay-news .remark", has_text="Red six")
    expect(ben.page.locator(".replay-news .remark")).to_have_count(1)
    expect(ben.page.locator(".replay-news .remark", has_text="Red six")).to_contain_text("Ana’s rule: ")
    assert ben.sticks_out() == []
    here = place(ben).inner_text()
    ben.choose_language("fr")
    ben.sees("La règle de Ana : ", ".replay-news")
    expect(place(ben)).to_have_text(here)
    ben.choose_language("en")
    ben.sees("Ana’s rule: ", ".replay-news")
    steps_through(ben)
    ben.sees("Invented by Ana")


@both_sizes
def test_a_kit_game_plays_by_itself_and_a_double_tap_does_not_stop_it(person, hearts, device):
    ana = open_replay(in_the_lobby(person, hearts[0], device))
    assert open_hands(ana) == [hands_dealt(player)[0] for player in hearts]
    ana.twice(ana.button("Play the replay"))
    expect(place(ana)).not_to_have_text(re.compile("^[12]/"))
    ana.press("Pause")
    ana.page.get_by_label("Place in the game").fill("0")
    assert steps_through(ana) >= laid(hearts[0].events, 4)


@both_sizes
def test_a_game_that_finished_under_release_1_0(person, tmp_path, device):
    old = Server(tmp_path / "old", env=KEEP_FOR_EVER, forked=True)
    shutil.copytree(OLD_DATA, old.data)
    finished = json.loads((OLD_DATA / "seen.json").read_text("utf-8"))["finished"]
    with old:
        ana = person("Ana", device, at=old)
        ana.page.goto("/")
        ana.page.get_by_label("Table code").fill(f"{finished['table']}#host={old.admin_token}")
        ana.press("Go")
        open_replay(ana, ".ending")
        assert [len(hand) for hand in open_hands(ana)] == [15] * 5
        assert steps_through(ana) >= laid(finished["events"], 5)
        ana.context.close()


def test_a_stranger_sees_no_hand_and_a_running_game_shows_nothing(person, server, tarot):
    eve = person("Eve")
    eve.page.goto(f"/t/{tarot[0].view['table']}/replay")
    expect(place(eve)).to_have_text(re.compile(r"^1/\d+$"))
    assert (eve.hand, open_hands(eve), eve.page.get_by_label("Whose cards are shown").count()) == ([], [], 0)
    ana = keyed(server, "Ana")
    running = almost_over(ana, keyed(server, "Ben"))
    viewer = in_the_lobby(person, ana, LAPTOP)
    viewer.page.goto(f"/t/{running['table']}/replay")
    viewer.sees("is still running")


def test_a_game_that_has_changed_since_goes_on_in_sentences(person, serve, tmp_path):
    site = lay_snap(tmp_path / "site")
    server = serve(site=site)
    ana = keyed(server, "Ana")
    play_out(ana, keyed(server, "Ben"))
    server.stop()
    lay_snap(site, SNAP.replace('"played", seat=seat,', '"played", seat=seat, changed=True,'))
    viewer = open_replay(in_the_lobby(person, ana, PHONE, at=server.start()))
    assert len(open_hands(viewer)) == 2
    viewer.press("Step forward")
    viewer.sees("the cards cannot be shown here")
    viewer.sees("Ana plays", ".replay-story")


def test_the_league_admits_a_member_and_the_lobby_links_to_its_standings(person, tmp_path):
    site = lay_snap(tmp_path / "site")
    pip_install(EXAMPLES / "brelan-league", site)
    club = Server(tmp_path / "club", site=site, forked=True)
    club.data.mkdir(mode=0o700)
    (club.data / "settings.toml").write_text('[plugins.league.members]\nAna = "tulip"')
    with club:
        play_out(keyed(club, "<img src=x>", password="tulip"), keyed(club, "Ben", password="tulip"))
        ana = person("Ana", PHONE, at=club)
        ana.page.goto("/")
        ana.sees("This club is for its members.")
        for password, answer in (("rose", "No member has that password."), ("tulip", "Standings")):
            ana.page.get_by_label("Password").fill(password)
            ana.press("Come in")
            ana.sees(answer)
        ana.touch(ana.page.get_by_role("link", name="Standings"))
        while (
            ana.page.get_by_text("No game has counted yet.").or_(ana.page.locator("table")).inner_text()[0]
            == "N"
        ):
            ana.page.reload()
        expect(ana.page.locator("td:nth-child(2)")).to_have_text(["<img src=x>", "Ben"])
        ana.context.close()
