"""The hooks of a Tarot rule, in the order of a deal. A hook names only the arguments that it wants."""

from collections.abc import Mapping
from typing import Any

from brelan import hookspec
from brelan_tarot._deal import Count, Deal, Trick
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
    Win,
)
from brelan_tarot._ruleset import Ruleset

Memory = Mapping[str, Any]


@hookspec
def before_deal(ruleset: Ruleset, params: Any, memory: Memory) -> Amend | Contract | Remember | None:
    """Amend the base game's ruleset for the deal that is about to begin."""


@hookspec
def hand_dealt(
    deal: Deal, seat: int, hand: tuple[str, ...], params: Any, memory: Memory
) -> Redeal | Remember | None:
    """Look at each hand before the bidding."""


@hookspec
def before_lead(deal: Deal, params: Any, memory: Memory) -> Question | Remember | None:
    """Ask the taker something, once the chien and the call are settled."""


@hookspec
def before_first_card(
    deal: Deal, seat: int, hand: tuple[str, ...], params: Any, memory: Memory
) -> Declaration | Remember | None:
    """Offer declarations to a player who is about to play to the first trick."""


@hookspec
def before_card(deal: Deal, seat: int, params: Any, memory: Memory) -> Forbid | Remember | None:
    """Narrow down the cards that a player may play now."""


@hookspec
def trick_ended(
    deal: Deal, trick: Trick, params: Any, memory: Memory
) -> Win | Give | PetitAuBout | Remember | None:
    """Settle a full trick. It has the base game's winner, and is not yet among `deal.tricks`."""


@hookspec
def deal_ended(deal: Deal, count: Count, params: Any, memory: Memory) -> Bonus | Payment | Remember | None:
    """Add to the score."""
