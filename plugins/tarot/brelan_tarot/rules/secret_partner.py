from brelan_tarot import PACK, Amend, Deal, Forbid, Text, hookimpl, suit_of

SUMMARY = Text(
    "The teams are secret until the called card shows, and no other card of its suit may open the deal.",
    "Les équipes restent secrètes jusqu’à la carte appelée, seule de sa couleur à pouvoir être entamée.",
)
_WHY = Text(
    "The first card may not be of the called suit, unless it is the called card.",
    "Vous ne pouvez pas entamer dans la couleur appelée, sauf de la carte appelée.",
)


@hookimpl
def before_deal() -> Amend:
    return Amend(open_teams=False)


@hookimpl
def before_card(deal: Deal) -> Forbid | None:
    called = deal.called
    if called is None or deal.trick or deal.tricks:
        return None
    return Forbid([card for card in PACK if suit_of(card) == suit_of(called) and card != called], _WHY)
