"""Mao's bots. docs/mao-bots.md tells how they work."""

from brelan import Bot, Text
from brelan_mao._bots.thinking import lead, learn

BOTS = {
    "leader": Bot(lead, Text("Knows the rules", "Meneur"), knows_rules=True),
    "learner": Bot(learn, Text("Learns the rules", "Apprenti")),
}
