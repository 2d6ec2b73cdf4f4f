from attrs import frozen

from brelan import option
from brelan_tarot import Bonus, Deal, Text, hookimpl

SUMMARY = Text(
    "A side that wins all the tricks but one gets 100 points.",
    "Le camp qui fait tous les plis sauf un marque 100 points.",
)


@frozen
class Params:
    points: int = option(100, Text("Points", "Points"), minimum=0, maximum=10_000)
    multiplied: bool = option(False, Text("Multiplied by the contract", "Multipliés par le contrat"))
    tricks_lost: int = option(1, Text("Tricks that may be lost", "Plis perdus au plus"), minimum=1, maximum=7)


@hookimpl
def deal_ended(deal: Deal, params: Params) -> Bonus | None:
    if 0 < deal.tricks_won("defence") <= params.tricks_lost:
        return Bonus("petit_chelem", Text("Petit chelem", "Petit chelem"), params.points, params.multiplied)
    if 0 < deal.tricks_won("taker") <= params.tricks_lost:
        label = Text("Petit chelem by the defence", "Petit chelem de la défense")
        return Bonus("petit_chelem", label, -params.points, params.multiplied)
    return None
