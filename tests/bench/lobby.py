"""How soon the lobby is usable on a slow line: `python -m tests.bench.lobby [ROUNDS [PYTHON]]`.

Chromium, at a phone's size, reaches the server through a line of 150 ms and 1.6 Mbit/s, where opening a
connection takes a round trip too. The lobby is usable once it shows each game's "Play now". PYTHON is that of
another install, to measure it instead.
"""

import json
import shutil
import statistics
import sys
import tempfile

from playwright.sync_api import sync_playwright

from tests.bench.slow_line import slow_line
from tests.browser.people import PHONE, QUIET
from tests.support.server import Server
from tests.support.wire import Raw

SLOW_LINE = {"round_trip": 0.15, "down": 1_600_000 / 8, "up": 750_000 / 8}
SETTLING_MS = 1000
NOTE_THE_TIMES = """
window.usable = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector(".game button.primary"))
        requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { childList: true, subtree: true }));
window.answered = new Promise((resolve) => window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => JSON.parse(data).games && resolve(performance.now()));
    }
});
"""
FETCHED = """until => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .filter((each) => each.responseEnd < until && each.transferSize > 0).map((each) => each.transferSize)"""


def visit(playwright, profile, address):
    """In a browser that has just started, and so has no connection open."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=QUIET, **PHONE
    )
    context.add_init_script(NOTE_THE_TIMES)
    page = context.pages[0]
    page.wait_for_timeout(SETTLING_MS)
    page.goto(address, wait_until="commit")
    usable, answered = page.evaluate("Promise.all([usable, answered])")
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(FETCHED, usable)
    context.close()
    seconds = {"seconds": round(usable / 1000, 2), "server_heard": round(answered / 1000, 2)}
    return seconds | {"requests": len(sizes), "kib": round(sum(sizes) / 1024)}


def two_visits(python=sys.executable):
    with tempfile.TemporaryDirectory() as folder, Server(folder, limited=True, python=python) as server:
        Raw(server).ok("games")  # its first look through the packs is over
        address = f"http://127.0.0.1:{slow_line(server.web_port, **SLOW_LINE)}"
        with sync_playwright() as playwright:
            visits = {which: visit(playwright, f"{folder}/profile", address) for which in ("first", "next")}
    return {f"{which}_{name}": value for which, figures in visits.items() for name, value in figures.items()}


if __name__ == "__main__":
    runs = [two_visits(*sys.argv[2:]) for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 5)]
    print(json.dumps({name: statistics.median(run[name] for run in runs) for name in runs[0]}))
