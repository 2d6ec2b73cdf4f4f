"""Brelan works where it is installed, away from its checkout."""

import shutil
import subprocess
import sysconfig
import venv

import pytest

from tests.support.server import EXAMPLES, ROOT
from tests.support.web import get
from tests.support.wire import seat_players


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.long
def test_from_a_git_url_it_serves_and_takes_an_editable_pack(serve, tmp_path):
    if not shutil.which("git"):
        pytest.skip("missing program: git")
    repository, home = tmp_path / "repository", tmp_path / "venv"
    for name in ("core", "plugins", "clients"):
        shutil.copytree(
            ROOT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__", "node_modules")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=Brelan", "-c", "user.email=brelan@localhost"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Release"]):
        run("git", *command, cwd=repository)

    # The new environment borrows this one's libraries, to stay off the network, but not its Brelan.
    venv.create(home)
    python = home / "bin" / "python"
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [
        python,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "--no-compile",
    ]
    run(*pip, "--ignore-installed", f"git+{repository.as_uri()}")
    shutil.rmtree(repository)
    assert run(python, "-c", "import brelan_mao; print(brelan_mao.__file__)", cwd=home).startswith(str(home))

    server = serve(python=python, forked=False)
    deal = {"hands": [["6D", "3C", "4C"], ["3D", "4D"]], "top": "5D"}
    host, (ana, ben) = seat_players(
        server, "mao", 2, options={"turn_seconds": 0, "grace_seconds": 0.1, "deal": deal}
    )
    for path in ("/", "/games/mao/renderer.js", "/games/tarot/renderer.js"):
        assert get(server, path).status == 200
    run(*pip, "--editable", shutil.copytree(EXAMPLES / "brelan-pirates", tmp_path / "pirates"))
    run(home / "bin" / "brelan", "rule", "load", host["table"], "ahoy", "--data", server.data)
    ana.act("play", card="6D")
    ben.until(lambda: any(event.get("phrase") == "Ahoy" for event in ben.events))
    run(home / "bin" / "brelan", "new", "game", "dice", cwd=tmp_path)
    assert (tmp_path / "dice" / "pyproject.toml").exists()
