from collections.abc import Iterator

from brelan_tarot import EXCUSE, PETIT, Deal, Give, PetitAuBout, Side, Text, Trick, Win, hookimpl

SUMMARY = Text(
    "The Excuse changes sides in the last trick, unless its side has won every other trick.",
    "L’Excuse change de camp au dernier pli, sauf si son camp a fait tous les autres plis.",
)


@hookimpl
def trick_ended(deal: Deal, trick: Trick) -> Iterator[Give | Win | PetitAuBout]:
    if EXCUSE not in trick.cards or deal.tricks_left > 1:
        return
    side = deal.side(trick.player_of(EXCUSE))
    opponents: Side = "defence" if side == "taker" else "taker"
    if deal.tricks_won(opponents):
        yield Give(EXCUSE, opponents)
    elif trick.cards[0] == EXCUSE:
        yield Win(trick.leader)
        if PETIT in deal.tricks[-1].cards:
            yield PetitAuBout(side)
