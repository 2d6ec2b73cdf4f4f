"""The games of docs/examples/brelan-classics, without installing it."""

import sys

from tests.support.server import ROOT, lay_pack

FOLDER = ROOT / "docs" / "examples" / "brelan-classics"

sys.path.append(str(FOLDER))
from brelan_classics import annonces, belote, gin, hearts, president  # noqa: E402

sys.path.remove(str(FOLDER))

__all__ = ["FOLDER", "annonces", "belote", "gin", "hearts", "lay", "president"]


def lay(site):
    """Where a server finds them."""
    files = {f"brelan_classics/{file.name}": file.read_text() for file in FOLDER.glob("brelan_classics/*.py")}
    games = {
        name: f"brelan_classics.{name}:{name.title()}" for name in ("hearts", "belote", "president", "gin")
    }
    rules = {"annonces": "brelan_classics.annonces"}
    lay_pack(site, "brelan_classics", "1.0", {"brelan.games": games, "brelan.rules.belote": rules}, files)
    return site
