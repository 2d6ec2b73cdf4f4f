"""A browser keeps the page's files for good, and is never left with stale ones."""

import gzip
import json
import posixpath
import re

import pytest

from brelan_clients._browser import FOLDER
from tests.support.phones import joined_sheets
from tests.support.web import get

IMPORT = re.compile(r'^(?:import|export)\b[^;(=]*?"(\.[^"]+)";', re.MULTILINE)


def lasts(server, path):
    response = get(server, path)
    assert response.status == 200
    return "immutable" in response.headers["Cache-Control"]


def places(server):
    page = get(server, "/").body.decode()
    return json.loads(re.search(r'<script type="importmap">(.*?)</script>', page, re.DOTALL)[1])["imports"]


@pytest.fixture
def renderer(site):
    (site / "web").mkdir()
    (site / "web" / "renderer.js").write_text("// one")
    with (site / "snap.py").open("a") as source:
        source.write("import pathlib\nSnap.renderer = pathlib.Path(__file__).parent / 'web'\n")
    return site / "web" / "renderer.js"


def test_all_that_the_page_names_lasts_and_the_page_itself_does_not(snap_server):
    named = re.findall(r'(?:href|src)="(/[^"]+)"', get(snap_server, "/").body.decode())
    assert len(named) > 30
    assert [path for path in named if not lasts(snap_server, path)] == []
    assert [lasts(snap_server, path) for path in ("/", "/main.js", "/@other/main.js", "/@/main.js")] == [
        False
    ] * 4


def test_a_changed_game_gets_new_addresses_and_its_old_ones_stop_lasting(serve, site, renderer):
    server = serve(site=site)
    old = places(server)["/games/snap/"]
    assert lasts(server, f"{old}renderer.js")
    renderer.write_text("// two")
    assert not lasts(server, f"{old}renderer.js")  # even before anyone has asked for the page again
    new = places(server)["/games/snap/"]
    assert (new != old, lasts(server, f"{old}renderer.js"), lasts(server, f"{new}renderer.js")) == (
        True,
        False,
        True,
    )
    assert get(server, f"{new}renderer.js").body == b"// two"


def test_another_server_with_the_same_files_has_the_same_addresses(serve, site, renderer):
    address = places(serve(site=site))["/games/snap/"]
    renderer.touch()
    assert lasts(serve(site=site), f"{address}renderer.js")


@pytest.mark.parametrize(
    ("accepted", "compressed"),
    [("gzip, br", True), ("br, GZIP;q=0.5", True), ("gzip;q=0", False), ("identity", False)],
)
def test_text_is_compressed_for_those_who_take_it(snap_server, accepted, compressed):
    response = get(snap_server, "/main.js", {"Accept-Encoding": accepted})
    assert (response.headers["Content-Encoding"] == "gzip", response.headers["Vary"]) == (
        compressed,
        "Accept-Encoding",
    )
    assert (gzip.decompress(response.body) if compressed else response.body) == (
        FOLDER / "main.js"
    ).read_bytes()
    for then, status in ((accepted, 304), ("identity" if compressed else "gzip", 200)):
        headers = {"Accept-Encoding": then, "If-None-Match": response.headers["ETag"]}
        assert get(snap_server, "/main.js", headers).status == status


def test_only_the_stylesheets_that_the_page_names_are_joined(snap_server):
    names = joined_sheets().split(",")
    joined = b"".join((FOLDER / "styles" / name).read_bytes() for name in names)
    assert get(snap_server, f"/styles/{joined_sheets()}").body == joined
    for others in (names[::-1], names[:2], [*names, ""]):
        assert get(snap_server, f"/styles/{','.join(others)}").status == 404


def test_the_page_asks_ahead_for_just_what_the_lobby_imports_and_for_every_stylesheet():
    imported = ["main.js"]
    for name in imported:
        for address in IMPORT.findall((FOLDER / name).read_text("utf-8")):
            if (path := posixpath.normpath(posixpath.join(name, "..", address))) not in imported:
                imported.append(path)
    page = (FOLDER / "index.html").read_text("utf-8")
    assert sorted(re.findall(r'(?:href|src)="/@edition/([^"]+\.js)"', page)) == sorted(imported)
    sheets = joined_sheets().split(",")
    assert sorted(sheets) == sorted(path.name for path in (FOLDER / "styles").iterdir())
