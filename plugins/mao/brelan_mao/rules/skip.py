from attrs import frozen

from brelan import option
from brelan.cards import RANKS
from brelan_mao import ACE, Play, Skip, Text, hookimpl

SUMMARY = Text(
    "An ace (or the chosen rank) skips the next player.",
    "Un as (ou la valeur choisie) fait passer le tour du suivant.",
)
TAGS = ["order"]


@frozen
class Params:
    rank: int = option(
        ACE, Text("Rank (1: ace, 13: king)", "Valeur (1 : as, 13 : roi)"), minimum=1, maximum=13
    )


def claims(params: Params) -> list[str]:
    return [RANKS[params.rank - 1]]


@hookimpl
def card_played(play: Play, params: Params) -> Skip | None:
    return Skip() if play.card.rank == params.rank else None
