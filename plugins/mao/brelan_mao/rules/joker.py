from attrs import frozen

from brelan import option
from brelan.cards import PACK
from brelan_mao import AddCards, Card, CountAs, Text, hookimpl

SUMMARY = Text(
    "Each pack has two jokers, which are one secret card for every rule.",
    "Chaque paquet a deux jokers, qui sont une même carte secrète pour toutes les règles.",
)
TAGS = ["match"]


@frozen
class Params:
    card: str = option("9D", Text("The card that a joker is", "La carte que vaut un joker"))

    def __attrs_post_init__(self) -> None:
        if self.card not in PACK:
            raise ValueError(f"`card` must be one of the 52, such as 9D or QS, not {self.card[:20]!r}")


@hookimpl
def pack_made() -> AddCards:
    return AddCards(["JK", "JK"])


@hookimpl
def card_read(card: Card, params: Params) -> CountAs | None:
    return CountAs(Card(params.card).rank, Card(params.card).suit) if card == "JK" else None
