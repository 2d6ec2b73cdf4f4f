"""Snap, and rule packs for it, laid where a server finds them."""

from pathlib import Path

from tests.support.server import lay_pack

SNAP = (Path(__file__).parent / "snap.py").read_text()
DEAL = {"hands": [["AS", "2S", "3S", "4S"], ["AH", "2H", "3H", "4H"]]}


def lay_snap(site, source=SNAP):
    lay_pack(site, "snap", "1.0", {"brelan.games": {"snap": "snap:Snap"}}, {"snap.py": source})
    return site


def rule_source(body):
    imports = "from brelan import hookimpl\nfrom snap import Shout\n"
    return f"{imports}\n@hookimpl\ndef card_played(card):\n    {body}\n"


def lay_rule(site, name, body=None, *, version="1.0", source=None):
    entry = {"brelan.rules.snap": {name: f"pack_{name}"}}
    lay_pack(site, f"pack_{name}", version, entry, {f"pack_{name}.py": source or rule_source(body)})
