"""Tarot's bots. `easy` comes first, so it is the one that stands in for people."""

from brelan import Bot, Text
from brelan_tarot._bots import easy, strong

BOTS = {
    "easy": Bot(easy.think, Text("Easy: plays by rules of thumb", "Facile : joue au jugé")),
    "strong": Bot(strong.think, Text("Strong: searches ahead", "Fort : calcule ses coups")),
}
