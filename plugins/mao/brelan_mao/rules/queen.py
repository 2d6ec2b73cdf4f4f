from brelan_mao import QUEEN, Play, Say, Text, hookimpl

SUMMARY = Text("A queen owes “God save the queen”.", "Une dame demande « God save the queen ».")
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say("God save the queen", "God save the queen") if play.card.rank == QUEEN else None
