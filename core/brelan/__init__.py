"""Brelan: a card game server whose games and house rules are plugins.

The public API is what this module, `kit`, `cards`, `server` and `testing` list in `__all__`.
"""

from brelan._errors import Illegal, Refused, RuleFault
from brelan._game.bot import FIRST_OFFER_BOT, Bot, Decision, Sight
from brelan._game.chance import Chance
from brelan._game.clocks import Clocks
from brelan._game.game import Event, Game, View
from brelan._game.offers import Action, Offer
from brelan._game.options import Options, Preset, option
from brelan._game.position import Outcome, Position
from brelan._game.table import Player, Table
from brelan._game.turn import Turn
from brelan._plugins.library import find_rule, open_rules
from brelan._rules.hookspecs import hookimpl, hookspec
from brelan._rules.rule import Rule, RuleInfo, RuleSpec
from brelan._rules.rules import Rules
from brelan._schema import json_schema
from brelan._text import Text
from brelan._toml import read_toml
from brelan._typed import from_data, to_data

__all__ = [
    "FIRST_OFFER_BOT",
    "Action",
    "Bot",
    "Chance",
    "Clocks",
    "Decision",
    "Event",
    "Game",
    "Illegal",
    "Offer",
    "Options",
    "Outcome",
    "Player",
    "Position",
    "Preset",
    "Refused",
    "Rule",
    "RuleFault",
    "RuleInfo",
    "RuleSpec",
    "Rules",
    "Sight",
    "Table",
    "Text",
    "Turn",
    "View",
    "find_rule",
    "from_data",
    "hookimpl",
    "hookspec",
    "json_schema",
    "open_rules",
    "option",
    "read_toml",
    "to_data",
]
