"""French Tarot for 3, 4 and 5 players. A house rule needs only the names in `__all__`."""

from brelan import Text, hookimpl
from brelan_tarot._cards import BOUTS, COURTS, EXCUSE, PACK, PETIT, TRUMPS, half_points, rank_of, suit_of
from brelan_tarot._deal import Count, Deal, Declared, Trick
from brelan_tarot._effects import (
    Amend,
    Bonus,
    Contract,
    Declaration,
    Forbid,
    Give,
    Payment,
    PetitAuBout,
    Question,
    Redeal,
    Remember,
    Side,
    Win,
)
from brelan_tarot._game import Tarot
from brelan_tarot._ruleset import Ruleset

__all__ = [
    "BOUTS",
    "COURTS",
    "EXCUSE",
    "PACK",
    "PETIT",
    "TRUMPS",
    "Amend",
    "Bonus",
    "Contract",
    "Count",
    "Deal",
    "Declaration",
    "Declared",
    "Forbid",
    "Give",
    "Payment",
    "PetitAuBout",
    "Question",
    "Redeal",
    "Remember",
    "Ruleset",
    "Side",
    "Tarot",
    "Text",
    "Trick",
    "Win",
    "half_points",
    "hookimpl",
    "rank_of",
    "suit_of",
]
