"""The simulated person plays a deal of `classic` through the page, at 360x640 and in real time.

`python -m tests.bench.mao_person_page FOLDER [en|fr] [server|players]` leaves a picture of each screen there.
"""

import json
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.browser.people import PHONE, QUIET, Person, TcpPlayer
from tests.browser.phone import KEYBOARD_UP, out_of_view
from tests.mao.fair.knowledge import THANKS, Knowledge
from tests.mao.fair.person import LAG, LETTER
from tests.support.server import Server

DEAL = {"hands": [["7S", "QS", "KH", "JC", "2H"]], "top": "5S"}
LAGGING = """
const Direct = WebSocket;
window.seen = [];
window.WebSocket = class extends Direct {
    send(data) { setTimeout(() => super.send(data), LAG); }
    set onmessage(handle) {
        const arrive = (message) => (seen.push(message.data), handle(message));
        super.onmessage = handle && ((message) => setTimeout(() => arrive(message), LAG));
    }
};
""".replace("LAG)", f"{LAG * 1000})")


class Thumb:
    def __init__(self, person, language, folder):
        self.person = person
        self.page = person.page
        self.knows = Knowledge(0, language)
        self.folder = folder
        self.random = Random(1)
        self.events = []
        self.hidden = []
        self.pictures = 0

    def wait(self, seconds):
        self.page.wait_for_timeout(seconds * 1000)
        for message in self.page.evaluate("seen.splice(0)"):
            for event in json.loads(message).get("events", ()):
                self.events.append(event)
                self.knows.follow(event)

    def look(self):
        self.pictures += 1
        self.page.screenshot(path=self.folder / f"{self.pictures:03}.png")
        self.hidden += [(self.pictures, name) for name in out_of_view(self.person)]

    def reach(self):
        self.wait(self.random.uniform(2, 5))

    def write(self, phrases):
        self.reach()
        line = self.page.locator(".mao-line input")
        line.tap()
        self.page.set_viewport_size(KEYBOARD_UP)
        line.press_sequentially(" ".join(phrases), delay=LETTER * 1000, timeout=0)
        self.look()

    def lay(self, card):
        moves = self.knows.moves
        for _ in range(2 if card else 0):
            self.reach()
            self.person.pick(card)
        if not card:
            self.reach()
            self.page.locator(".mao-stock button").tap()
        while self.knows.moves == moves:
            self.wait(0.1)

    def move(self):
        knows = self.knows
        card = next((card for card in knows.hand if knows.fits(card)), None)
        phrases = (
            knows.phrases(card, len(knows.hand) - 1) if card else [knows.word(THANKS)] * bool(knows.sevens)
        )
        words_first = self.random.random() < 0.5
        if phrases and words_first:
            self.write(phrases)
        self.lay(card)
        if phrases and not words_first:
            self.write(phrases)
            self.reach()
            self.page.locator(".mao-line > button").last.tap()
        elif card and card[0] == "J" and knows.hand:
            self.reach()
            suit = Counter(held[-1] for held in knows.hand).most_common(1)[0][0]
            self.page.locator(".mao-suits button").nth("SHCD".index(suit)).tap()
        self.page.set_viewport_size(PHONE["viewport"])
        self.wait(3 * LAG)
        self.look()

    def play(self):
        while not any(event["kind"] == "out" for event in self.events):
            self.wait(0.1)
            if self.knows.may_move:
                self.move()
        self.wait(1)  # the last card is still in the air
        self.look()


def main(folder, language="fr", referee="server"):
    (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        ana = Person(chromium, server, "Ana", PHONE, locale=language, reduced_motion="no-preference")
        ana.context.add_init_script(LAGGING)
        host = TcpPlayer(server)
        options = {"language": language, "referee": referee, "deal": DEAL}
        made = host.ok("create", game="mao", seats=4, options=options)
        ana.sit(made["table"])
        host.ok("start", fill=True, **made)
        thumb = Thumb(ana, language, folder)
        thumb.play()
    own = [event for event in thumb.events if event.get("seat") == 0 and event["kind"] != "received"]
    print(*(event["text"] for event in own), sep="\n")
    penalties = sum(event["kind"] == "penalty" for event in own)
    print(f"{penalties} penalties; out of view: {thumb.hidden}; script errors: {ana.faults}")
    sys.exit(bool(penalties or thumb.hidden or ana.faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
