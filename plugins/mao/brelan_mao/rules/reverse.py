from attrs import frozen

from brelan import option
from brelan.cards import RANKS
from brelan_mao import Again, Effects, Play, Reverse, Scene, Text, hookimpl

SUMMARY = Text(
    "An 8 (or the chosen rank) reverses play; with two players, it gives another turn.",
    "Un 8 (ou la valeur choisie) inverse le sens du jeu ; à deux, il fait rejouer.",
)
TAGS = ["order"]


@frozen
class Params:
    rank: int = option(8, Text("Rank (1: ace, 13: king)", "Valeur (1 : as, 13 : roi)"), minimum=1, maximum=13)


def claims(params: Params) -> list[str]:
    return [RANKS[params.rank - 1]]


@hookimpl
def card_played(play: Play, table: Scene, params: Params) -> Effects:
    if play.card.rank != params.rank:
        return None
    return [Reverse(), Again() if len(table.seats) == 2 else None]
