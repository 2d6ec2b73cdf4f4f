"""The people at a test's table: some in Chromium, and one on a bare TCP socket."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.wire import Raw

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    # Otherwise each new window draws an address bar that nobody sees, for half the cost of a short test.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]
CORNER = {"x": 12, "y": 24}
PATIENCE = 20
# Bubbles and toasts go away by themselves, so a slow machine could miss them: each is noted as it shows.
NOTE_GLIMPSES = """
const noted = new WeakSet();
const passing = ".bubble, .toast, .caption .mao-call-words";
new MutationObserver(() => document.querySelectorAll(passing).forEach((one) => {
    if (noted.has(one) || !one.checkVisibility()) return;
    noted.add(one);
    const where = one.closest(".seat")?.ariaLabel ?? (one.closest(".caption") ? "cloth" : "toast");
    document.documentElement.dataset.glimpses += `\\n${where}: ${one.textContent}`;
})).observe(document, { childList: true, subtree: true });
"""
# A person reads the screen between two presses, and a test does not. So the page is told that each press came
# long after the last, or else `gap` milliseconds after it, however busy the machine is.
SET_THE_PACE = """
window.pace = { gap: null, pressedAt: 0 };
for (const type of ["pointerdown", "keydown"]) addEventListener(type, (event) => {
    const value = pace.gap === null ? performance.now() + 60000 : pace.pressedAt + pace.gap;
    Object.defineProperty(event, "timeStamp", { value });
    pace.pressedAt = pace.gap === null ? performance.now() : value;
}, true);
"""
# What the page sends waits for `lag` milliseconds, or while that is Infinity until `release()`.
SLOW_THE_LINE = """
window.line = { lag: 0, held: [], sent: [], release: () => line.held.splice(0).forEach((go) => go()) };
const sendNow = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    line.sent.push(JSON.parse(data));
    if (!line.lag) return sendNow.call(this, data);
    line.held.push(() => this.readyState === WebSocket.OPEN && sendNow.call(this, data));
    if (line.lag < Infinity) setTimeout(() => line.held.shift()?.(), line.lag);
};
"""
DOUBLE_TAP_MS = 180
expect.set_options(timeout=PATIENCE * 1000)


class Person:
    """One browser, with its own storage. `faults` collects script errors and breaches of the CSP.

    Someone `clumsy` presses every button twice.
    """

    def __init__(self, chromium, server, name, device=LAPTOP, *, clumsy=False, **settings):
        self.clumsy = clumsy
        self.server, self.name, self.faults, self.phone = server, name, [], device is PHONE
        settings = {"locale": "en-GB", "reduced_motion": "reduce", **device, **settings}
        self.context = chromium.new_context(base_url=server.web, **settings)
        self.context.set_default_timeout(PATIENCE * 1000)
        for script in (NOTE_GLIMPSES, SET_THE_PACE, SLOW_THE_LINE):
            self.context.add_init_script(script)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)

    def _logged(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(self.server.web):
            self.faults.append(f"fetched from elsewhere: {request.url}")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        (self.twice if self.clumsy else self.touch)(self.button(name, within))

    def touch(self, target, **how):
        """Once any answer that the control is waiting for has come."""
        target = target.and_(self.page.locator(":not([aria-busy=true])"))
        (target.tap if self.phone else target.click)(**how)

    def twice(self, target, once_there=None, **how):
        """A double tap. With `once_there`, the second tap falls just as that has come up."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        offset = how.get("position", {"x": box["width"] / 2, "y": box["height"] / 2})
        self.touch(target, **how)
        if once_there:
            expect(once_there).to_be_visible()
        with self.hurrying():
            self.touch_point(box["x"] + offset["x"], box["y"] + offset["y"])

    def touch_point(self, x, y):
        (self.page.touchscreen.tap if self.phone else self.page.mouse.click)(x, y)

    @contextmanager
    def hurrying(self, gap=DOUBLE_TAP_MS):
        """Each press in here follows the one before it by so many milliseconds."""
        self.page.evaluate("gap => pace.gap = gap", gap)
        yield
        self.page.evaluate("pace.gap = null")

    def lag(self, ms):
        """Delay all that this browser sends from now on, after a reload too."""
        self.context.add_init_script(f"line.lag = {ms}")
        self.page.evaluate("ms => window.line && (line.lag = ms)", ms)

    @contextmanager
    def held_up(self):
        """What the page sends in here reaches the server only at the end."""
        lag = self.page.evaluate("() => { const { lag } = line; line.lag = Infinity; return lag; }")
        yield
        self.page.evaluate("lag => { line.lag = lag; line.release(); }", lag)

    def sent(self, kind):
        """The requests of that type since the page was loaded."""
        return [request for request in self.page.evaluate("line.sent") if request["type"] == kind]

    def sit(self, code, fragment=""):
        self.page.goto(f"/t/{code}{fragment}")
        self.page.locator("input[autocomplete=nickname]").fill(self.name)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".room")).to_be_visible()
        return self

    def host(self, made):
        return self.sit(made["table"], f"#host={made['host_token']}")

    @property
    def code(self):
        self.page.wait_for_url(re.compile("/t/"))
        return self.page.url.rpartition("/")[2]

    @property
    def hand(self):
        return self.page.locator(".hand .card").evaluate_all("cards => cards.map(card => card.dataset.card)")

    @property
    def playable(self):
        return self.page.locator(".held[aria-disabled=false] .card")

    def held(self, card):
        return self.page.locator(f'.held:has([data-card="{card}"])').first

    def pick(self, card):
        """By its corner, since the next card covers the rest. A card that is dimmed can still be touched."""
        self.touch(self.held(card), position=CORNER, force=True)

    def play(self, card):
        expect(self.held(card)).to_have_attribute("aria-disabled", "false")
        for _ in range(2 if self.phone else 1):
            self.pick(card)

    def play_any(self, holding):
        """The first card that stands out, once the page shows a hand of that size."""
        card = self.page.locator(f".hand:has(> :nth-child({holding}):last-child) [aria-disabled=false]").first
        for _ in range(2 if self.phone else 1):
            self.touch(card, position=CORNER, force=True)

    def open(self, tab, fold=None):
        button = self.button(tab, self.page.get_by_role("navigation"))
        if button.get_attribute("aria-pressed") != "true":
            self.touch(button)
        if fold:
            self.touch(self.page.locator("summary", has_text=fold))
        return self.page.locator("aside")

    def choose_language(self, code):
        self.touch(self.page.locator(f".language[lang={code}]"))

    def sees(self, words, where="body"):
        expect(self.page.locator(where).get_by_text(words).locator("visible=true").first).to_be_visible()

    def glimpses(self, words, at="toast"):
        """Wait until a toast, a bubble at that player's seat or the "cloth" has shown these words."""
        line = re.compile(f"\\n{re.escape(at)}: .*{re.escape(words)}")
        expect(self.page.locator("html")).to_have_attribute("data-glimpses", line)

    def sticks_out(self):
        """The controls and cards that a person would have to scroll sideways or down to reach."""
        return self.page.locator(".bar button, .plate, .held, .mao-line, .centre .card").evaluate_all(
            """all => all.filter(one => {
                const box = one.getBoundingClientRect();
                return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight;
            }).map(one => one.outerHTML.slice(0, 90))"""
        )


class TcpPlayer(Raw):
    """It blocks, since Playwright's own loop leaves no room for Trio in this thread."""

    _taken = 0

    def next(self, kind, **fields):
        """The first such event after the one that was last asked for."""
        while True:
            self.until(lambda: len(self.events) > self._taken)
            event, self._taken = self.events[self._taken], self._taken + 1
            if ({"kind": kind} | fields).items() <= event.items():
                return event
