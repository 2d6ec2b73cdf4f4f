from attrs import frozen

from brelan import option
from brelan.cards import RANKS
from brelan_mao import Again, Play, Text, hookimpl

SUMMARY = Text(
    "A 2 (or the chosen rank) plays again, unless one card is then left.",
    "Un 2 (ou la valeur choisie) fait rejouer, sauf s’il ne reste qu’une carte.",
)
TAGS = ["order"]


@frozen
class Params:
    rank: int = option(2, Text("Rank (1: ace, 13: king)", "Valeur (1 : as, 13 : roi)"), minimum=1, maximum=13)


def claims(params: Params) -> list[str]:
    return [RANKS[params.rank - 1]]


@hookimpl
def card_played(play: Play, params: Params) -> Again | None:
    return Again() if play.card.rank == params.rank and play.left > 1 else None
