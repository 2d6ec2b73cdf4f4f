"""Running `brelan new` and `brelan check`, and installing what they work on."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import click
from click.testing import CliRunner

from brelan._cli import main

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def brelan(*arguments):
    with patch.object(sys, "argv", ["brelan", *map(str, arguments)]):
        return CliRunner().invoke(click.Command("brelan", callback=main), catch_exceptions=False)


def check(target, *arguments, tables=4, moves=100):
    return brelan("check", target, "--seed", 1, "--tables", tables, "--moves", moves, *arguments)


def python(*arguments, site=None, folder=None):
    """Run Python with what is installed in `site`, and return its output. It must succeed."""
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | ({"PYTHONPATH": str(site)} if site else {})
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=settings, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(site, *folders):
    """With no index and with dependencies: pip fails if a package would have it fetch anything."""
    python("-m", "pip", "install", "-q", "--no-index", "--no-build-isolation", "--target", site, *folders)
    return site
