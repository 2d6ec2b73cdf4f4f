"""What a bot does once it is out: invent a simple rule, and come back."""

from random import Random
from typing import Any

from brelan import Action, View
from brelan_mao._bots.mind import Mind
from brelan_mao._effects import ComeBack
from brelan_mao._engine import rulings
from brelan_mao._pictures import Gesture

MOST_RULES = 3
"""Bots go out far more often than newcomers do, and must not bury them in rules."""
_TRIES = 3
_RANKS = ("3", "4", "5", "6", "9", "10", "jack", "queen", "king", "ace")
_PHRASES = (
    ("Pancakes", "Crêpes"), ("Bravo", "Bravo"), ("Land ho", "Terre en vue"), ("Bon voyage", "Bon voyage"),
    ("Mind the step", "Attention à la marche"), ("Eureka", "Eurêka"), ("Good evening", "Bonsoir"),
    ("What a surprise", "Quelle surprise"), ("Cuckoo", "Coucou"), ("Long live the cook", "Vive le chef"),
    ("Abracadabra", "Abracadabra"), ("It is raining", "Il pleut"), ("All aboard", "En voiture"),
    ("Pineapple", "Ananas"), ("Once upon a time", "Il était une fois"), ("Geronimo", "Geronimo"),
)  # fmt: skip
_GESTURES = (("knock", "toc toc"), ("wave", "saluer"), ("clap", "applaudir"), ("wink", "clin d’œil"))
_RETURN = "return"


def simple_rule(random: Random) -> dict[str, Any]:
    """One thing to say or do on one sort of card: it favours nobody, and a newcomer can spot it."""
    ranks = [{"rank": [rank]} for rank in _RANKS]
    condition = random.choice([*ranks, {"suit": ["clubs"]}, {"suit": ["diamonds"]}, {"same": "rank"}])
    kind, (en, fr) = random.choice([*(("say", p) for p in _PHRASES), *(("do", g) for g in _GESTURES)])
    return {"when": "play", "if": [condition], "then": [{kind: en, "fr": fr}]}


def _way_back(mind: Mind, view: View) -> str | None:
    """The gesture that it was told, has seen work, or finds that a known rule answers."""
    if gesture := view.get("decline") or mind.way_back:
        return str(gesture)
    shadow = mind.shadow
    with shadow.following() as game:
        rulings.ask(game, "gesture_made", gesture=Gesture(shadow.seat, _RETURN))
    return _RETURN if any(isinstance(effect, ComeBack) for effect in shadow.props.rules.withheld) else None


def while_out(mind: Mind, view: View, random: Random) -> Action | None:
    draft, announce = view.get("draft"), view.get("announce")
    if draft and draft["state"] == "vetting":
        return None
    if draft and announce and "say" not in mind.tried:
        return {"type": "say", "text": announce}
    if announce and not draft and mind.refusals < _TRIES and len(view.get("my_rules", ())) < MOST_RULES:
        return {"type": "invent", "rule": simple_rule(random)}
    gesture = None if "do" in mind.tried else _way_back(mind, view)
    return None if gesture is None else {"type": "do", "gesture": gesture}
