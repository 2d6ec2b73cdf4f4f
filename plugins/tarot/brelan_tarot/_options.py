"""What a host chooses: options, rules, presets, and a fixed first deal."""

from collections import Counter
from typing import Any

from attrs import frozen

from brelan import Illegal, Options, Preset, Text, from_data, option
from brelan_tarot._cards import CHIEN_SIZE, HAND_SIZE, PACK

RULE_TITLES = {
    "rule:call-before-chien": Text("Call before the chien", "Appel avant le chien"),
    "rule:secret-partner": Text("Secret partner", "Appelé en secret"),
    "rule:petit-sec": Text("Petit sec", "Petit sec"),
    "rule:excuse-last-trick": Text("Excuse in the last trick", "Excuse au dernier pli"),
    "rule:poignee": Text("Poignée", "Poignée"),
    "rule:chelem": Text("Chelem", "Chelem"),
    "rule:misere": Text("Misère", "Misère"),
    "rule:pousse": Text("Pousse", "Pousse"),
    "rule:petit-chelem": Text("Petit chelem", "Petit chelem"),
}
PRESETS = {
    "casual": Preset(Text("Casual", "Entre amis")),
    "fft": Preset(
        Text("Federation rules (FFT)", "Règles de la Fédération (FFT)"),
        ["call-before-chien", "secret-partner", "petit-sec", "excuse-last-trick", "poignee", "chelem"],
    ),
}

_UNKNOWN = Text("not Tarot cards: {cards}", "cartes inconnues : {cards}")
_DOUBLED = Text("dealt more than once: {cards}", "cartes en double : {cards}")
_MISSING = Text("missing: {cards}", "cartes manquantes : {cards}")
_HANDS = Text(
    "`deal` needs 3, 4 or 5 hands, not {hands}.", "`deal` doit avoir 3, 4 ou 5 mains, et non {hands}."
)
_SIZES = Text(
    "In `deal`, each of {players} hands needs {hand} cards, and the chien {chien}. They have {sizes}.",
    "Dans `deal`, il faut {hand} cartes à chacune des {players} mains, et {chien} au chien. Reçu : {sizes}.",
)
_FIRST = Text("`deal.first` must be a seat, from 0 to {last}.", "`deal.first` doit aller de 0 à {last}.")


@frozen
class TarotOptions(Options):
    deals: int = option(
        4, Text("Deals in a game", "Donnes par partie"), minimum=1, maximum=1_000_000, live=True
    )
    pause_seconds: float = option(
        2,
        Text(
            "Seconds to show the chien, a trick or a score", "Secondes pour voir le chien, un pli ou un score"
        ),
        minimum=0,
        maximum=600,
        live=True,
    )
    read_seconds: float = option(
        60,
        Text("Most seconds to wait for those reading a score", "Secondes au plus pour lire un score"),
        minimum=0,
        maximum=3600,
        live=True,
    )


@frozen
class FixedDeal:
    hands: list[list[str]]
    chien: list[str]
    first: int = 0


def read_deal(data: dict[str, Any]) -> FixedDeal:
    deal = from_data(data, FixedDeal, "deal")
    players = len(deal.hands)
    if players not in HAND_SIZE:
        raise Illegal(_HANDS.format(hands=players))
    dealt = Counter(card for cards in (*deal.hands, deal.chien) for card in cards)
    wrong = {
        _UNKNOWN: [ascii(card[:20]) for card in dealt if card not in PACK][:10],
        _DOUBLED: [card for card in PACK if dealt[card] > 1],
        _MISSING: [card for card in PACK if not dealt[card]],
    }
    if faults := [fault.format(cards=", ".join(cards)) for fault, cards in wrong.items() if cards]:
        told = Text("; ", " ; ").join(faults)
        raise Illegal(Text("In `deal`, {faults}.", "Dans `deal`, {faults}.").format(faults=told))
    sizes = [len(cards) for cards in (*deal.hands, deal.chien)]
    hand, chien = HAND_SIZE[players], CHIEN_SIZE[players]
    if sizes != [hand] * players + [chien]:
        raise Illegal(
            _SIZES.format(players=players, hand=hand, chien=chien, sizes=", ".join(map(str, sizes)))
        )
    if not 0 <= deal.first < players:
        raise Illegal(_FIRST.format(last=players - 1))
    return deal
