"""Files that do not arrive, and invitations made on the server's own machine."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.packs import SNAP, lay_snap


@pytest.fixture
def unlucky(person):
    """A phone whose failed requests are no fault of the page's."""
    ana = person("Ana", PHONE)
    yield ana
    ana.faults[:] = [fault for fault in ana.faults if "Failed to load resource" not in fault]


@pytest.mark.parametrize("file", ["page/dom.js", "styles/*table.css*", "table/hand.js"])
@pytest.mark.long
def test_a_page_that_cannot_load_says_so_and_tries_again(unlucky, tcp, file):
    made = tcp().ok("create", game="mao")
    unlucky.page.route(f"**/{file}", lambda route: route.abort())
    unlucky.page.goto(f"/t/{made['table']}#host={made['host_token']}", wait_until="commit")
    unlucky.sees("The page could not be loaded. Trying again", "html")
    unlucky.page.unroute(f"**/{file}")
    expect(unlucky.page.get_by_text("could not be loaded")).to_have_count(0)
    unlucky.page.locator("input[autocomplete=nickname]").fill("Ana")
    unlucky.page.keyboard.press("Enter")
    expect(unlucky.button("Host")).to_be_visible()


def test_a_browser_that_cannot_run_the_page_says_so(unlucky):
    unlucky.page.route(
        "**/page/dom.js", lambda route: route.fulfill(body="new syntax!", content_type="text/javascript")
    )
    with unlucky.page.expect_event("pageerror"):
        unlucky.page.goto("/")
    unlucky.sees("could not run the page", "html")
    unlucky.faults.clear()


@pytest.mark.long
def test_a_renderer_s_files_and_the_qr_code_are_tried_again(unlucky, tcp):
    tess = tcp()
    made = tess.ok("create", game="mao", seats=2)
    module = re.compile(r"/games/mao.*/centre\.js")
    unlucky.page.route(module, lambda route: route.abort())
    for once in (r"/mao\.css", r"/qr\.svg"):
        unlucky.page.route(re.compile(once), lambda route: route.fulfill(status=502), times=1)
    unlucky.sit(made["table"])
    unlucky.glimpses("has not loaded yet")
    expect(unlucky.page.locator(".waiting .qr")).not_to_have_js_property("naturalWidth", 0)
    tess.ok("start", fill=True, **made)
    expect(unlucky.page.locator(".hand .card").first).to_be_visible()
    unlucky.page.unroute(module)
    expect(unlucky.page.locator(".mao-line")).to_be_visible()
    sheet = unlucky.page.locator('link[href$="/mao.css"]')
    while not sheet.evaluate("link => link.sheet?.cssRules.length"):
        pass


@pytest.mark.long
def test_the_opening_of_a_game_waits_for_its_renderer(person):
    ana, held = person("Ana", PHONE), []
    ana.page.route(re.compile(r"/games/mao.*/centre\.js"), lambda route: held.append(route))
    ana.page.goto("/")
    ana.press("Play now: Mao")
    expect(ana.page.locator(".announcements")).to_contain_text("The game begins")
    while not held:
        ana.page.evaluate("0")
    held[0].continue_()
    expect(ana.page.locator(".mao-cry")).to_contain_text("The goal is to get rid of all your cards")
    expect(ana.page.locator(".bubble", has_text="Your hand")).to_have_count(0)


@pytest.mark.long
def test_an_invitation_made_at_localhost_leads_to_the_shared_address_or_warns(person, tcp):
    code = tcp().ok("create", game="mao")["table"]
    ana = person("Ana", PHONE).sit(code)
    ana.sees("This link works only on this computer")
    ana.page.route(
        "**/address.json", lambda route: route.fulfill(json={"shared": "http://192.168.1.20:7853"})
    )
    ana.page.reload()
    invitation = ana.page.locator(".waiting .invitation")
    expect(invitation.get_by_label("Link", exact=True)).to_have_value(f"http://192.168.1.20:7853/t/{code}")
    expect(invitation.locator(".qr")).to_have_attribute("src", re.compile("192.168.1.20"))
    expect(invitation).not_to_contain_text("only on this computer")
    links = [
        "http://0.0.0.0:1",
        "http://[::]",
        "http://[::1]",
        "http://a.localhost",
        "http://localhost.example",
    ]
    is_local = "async links => links.map((await import('/page/address.js')).isLocal)"
    assert ana.page.evaluate(is_local, links) == [True] * 4 + [False]


def test_a_second_visit_shows_the_games_before_the_server_answers_and_a_press_waits_for_it(person):
    ana = person("Ana", PHONE)
    ana.page.goto("/")
    expect(ana.button("New table: Mao")).to_be_visible()
    ana.lag("Infinity")
    ana.page.reload()
    ana.press("Play now: Mao")
    ana.page.wait_for_function("line.held.length > 1")
    ana.page.evaluate("line.lag = 0; line.release()")
    expect(ana.page.locator(".mao-line")).to_be_visible()


def test_a_changed_renderer_is_drawn_at_the_next_visit_and_its_modules_are_loaded_once(
    person, serve, tcp, tmp_path
):
    site = lay_snap(
        tmp_path / "site", SNAP + "\nimport pathlib\nSnap.renderer = pathlib.Path(__file__).parent / 'web'"
    )
    (site / "web").mkdir()
    (site / "web" / "renderer.js").write_text("""
        import { words } from "./words.js";
        import { words as same } from "/games/snap/words.js";
        export default () => ({ status: () => words === same && words.join(" ") });
    """)
    server = serve(site=site)
    tess = tcp(at=server)
    made = tess.ok("create", game="snap")
    tess.ok("join", table=made["table"])
    (site / "web" / "words.js").write_text('export const words = ["First", "words"];')
    ana = person("Ana", at=server).sit(made["table"])
    tess.ok("start", **made)
    ana.sees("First words")
    (site / "web" / "words.js").write_text('export const words = ["Other", "words"];')
    ana.page.goto("about:blank")
    ana.page.goto(f"/t/{made['table']}")
    ana.sees("Other words")
