from brelan_mao import KING, Play, Say, Text, hookimpl

SUMMARY = Text("A king owes “Hail to the king”.", "Un roi demande « Gloire au roi ».")
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say("Hail to the king", "Gloire au roi") if play.card.rank == KING else None
