from brelan_mao import Play, Say, Text, hookimpl

SUMMARY = Text("The 9 of diamonds owes “This is a duck”.", "Le 9 de carreau demande « Ceci est un canard ».")
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say("This is a duck", "Ceci est un canard") if play.card == "9D" else None
