"""Programs written against a release keep working. Those in programs/ are copies that nobody edits."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.authoring.commands import python
from tests.support.server import ROOT, lay_pack
from tests.support.wire import Raw

HERE = Path(__file__).parent
PROGRAMS = HERE / "programs" / "1.0"
FROZEN = {
    "data/format-1": "b3e985db419824be",
    "data/format-1-killed": "5daebc3f4ad26446",
    "data/format-1-valkey": "a270a3d865cba95f",
    "data/format-2": "459235bb2a005870",
    "data/format-2-killed": "31d688d49ca52811",
    "data/format-2-valkey": "f7f752c270640381",
    "programs/1.0": "5ae20cfb093dbc05",
}
# Old tests that lean on a wrong result, with what was corrected. Nothing else may excuse one.
CORRECTED = {
    "test_repeal": "A player who owes words for their last card is not yet out, as 1.0's manual said.",
}


def digest(folder):
    names = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    summed = hashlib.sha256()
    for name in names:
        if "__pycache__" not in name:
            summed.update(name.encode() + hashlib.sha256((folder / name).read_bytes()).digest())
    return summed.hexdigest()[:16]


def test_what_a_release_left_is_never_edited():
    folders = [*HERE.glob("data/*"), *HERE.glob("programs/*")]
    found = {folder.relative_to(HERE).as_posix(): digest(folder) for folder in folders}
    assert found == FROZEN, "mend the code that no longer suits them, and put these files back"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The example packages, as pip would leave them."""
    site = tmp_path_factory.mktemp("old-packages")
    for package in PROGRAMS.glob("brelan-*"):
        project = tomllib.loads((package / "pyproject.toml").read_text("utf-8"))["project"]
        module = package.name.replace("-", "_")
        shutil.copytree(package / module, site / module)
        lay_pack(site, module, project["version"], project["entry-points"], {})
    return site


@pytest.mark.long
def test_the_example_packages_pass_their_own_tests(site, tmp_path):
    copy = shutil.copytree(PROGRAMS, tmp_path / "copy")
    flags = ["-q", "--disable-plugin-autoload", "-k", f"not ({' or '.join(CORRECTED)})"]
    report = python("-m", "pytest", *flags, *copy.glob("*/tests"), site=site, folder=copy)
    assert f" passed, {len(CORRECTED)} deselected" in report


@pytest.mark.slow
@pytest.mark.parametrize("name", ["eights", "sealed-bids", "ahoy"])
def test_the_example_packages_pass_the_check(site, name):
    arguments = ["check", name, "--seed", 1, "--tables", 2, "--moves", 60]
    assert "No fault" in python("-m", "brelan", *arguments, site=site, folder=site)


@pytest.fixture(params=["python", "node"])
def tiny_client(request, tmp_path):
    if request.param == "python":
        return [sys.executable, "-I", PROGRAMS / "tiny-clients" / "python" / "client.py"]
    modules = ROOT / "clients" / "examples" / "node" / "node_modules"
    if not shutil.which("node") or not (modules / "@msgpack").is_dir():
        pytest.skip(f"missing program: node, with `npm install` run in {modules.parent}")
    copy = shutil.copytree(PROGRAMS / "tiny-clients" / "node", tmp_path / "node")
    shutil.copytree(modules, copy / "node_modules")
    return ["node", copy / "client.js"]


def test_a_tiny_client_plays_a_deal_of_tarot(server, tiny_client):
    host = Raw(server, "Host")
    table = host.ok(
        "create", game="tarot", seats=3, options={"deals": 1, "pause_seconds": 0, "bot_seconds": 0}
    )
    host.ok("watch", table=table["table"])
    command = [*tiny_client, "127.0.0.1", str(server.port), table["table"], "Tiny"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
        try:
            host.until(lambda: host.events)
            for _ in range(2):
                host.ok("add_bot", level="easy", **table)
            host.ok("start", **table)
            said = client.communicate(timeout=120)[0]
        finally:
            client.kill()
    assert "Tiny plays the" in said
    assert (client.returncode, said.splitlines()[-1]) == (0, "The game is over.")
