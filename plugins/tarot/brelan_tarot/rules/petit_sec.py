from brelan_tarot import EXCUSE, PETIT, Redeal, Text, hookimpl, suit_of

SUMMARY = Text(
    "A hand whose only trump is the Petit, without the Excuse, is shown, and the deal is void.",
    "Une main dont le seul atout est le Petit, sans l’Excuse, est montrée, et la donne est annulée.",
)


@hookimpl
def hand_dealt(hand: tuple[str, ...]) -> Redeal | None:
    if PETIT in hand and EXCUSE not in hand and sum(suit_of(card) == "T" for card in hand) == 1:
        return Redeal(Text("Petit sec", "Petit sec"))
    return None
