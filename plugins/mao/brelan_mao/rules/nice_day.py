from itertools import takewhile
from typing import Literal

from attrs import frozen

from brelan import option
from brelan_mao import Allow, Debt, Draw, Effects, Forbid, Play, Say, Scene, Take, Text, Verdict, hookimpl

SUMMARY = Text(
    "A 7 owes “Have a nice day”, with a “very” for each unpaid 7 under it; the next player lays a 7, or "
    "draws one card per 7 and says thanks.",
    "Un 7 demande « Passe une bonne journée », avec un « très » par 7 impayé dessous ; le suivant pose "
    "un 7, ou pioche une carte par 7 et remercie.",
)
TAGS = ["phrase", "cards"]
MOST_VERIES = 30
PAYMENT: dict[str, Debt | Take | None] = {"next": Debt(1, "seven"), "player": Take(), "nobody": None}


@frozen
class Params:
    draws: Literal["next", "player", "nobody"] = option("next", Text("Who draws", "Qui pioche"))


def claims(params: Params) -> list[str]:
    return ["7"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Verdict:
    if not table.debt(play.seat, "seven"):
        return None
    return Allow() if play.card.rank == 7 else Forbid("bad-card")


@hookimpl
def card_played(play: Play, table: Scene, params: Params) -> Effects:
    if play.card.rank != 7:
        return None
    unpaid = table.debt(play.seat, "seven")
    if params.draws == "nobody":
        unpaid = len(list(takewhile(lambda card: card.rank == 7, reversed(table.pile[1:-1]))))
    very = min(unpaid, MOST_VERIES)
    wish = Say(f"Have a {'very ' * very}nice day", f"Passe une {'très ' * very}bonne journée")
    return [wish, PAYMENT[params.draws]]


@hookimpl
def card_drawn(draw: Draw) -> Say | None:
    if "seven" not in draw.debts:
        return None
    return Say("Thank you", "Merci", also=Text("Thanks", "Merci"), holds=False, reason="no-thanks")
