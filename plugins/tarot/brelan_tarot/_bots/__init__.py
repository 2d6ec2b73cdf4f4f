"""Tarot's bots. `easy` comes first, so it is the one that stands in for people."""

from brelan import Bot, Text
from brelan_tarot._bots import easy, strong

BOTS = {
    "easy": Bot(easy.think, Text("Easy", "Facile")),
    "strong": Bot(strong.think, Text("Strong", "Fort")),
}
