from brelan_mao import Play, Say, Text, hookimpl

SUMMARY = Text("A heart owes its rank and “Knar”.", "Un cœur demande sa valeur et « Knar ».")
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    if play.card.suit != "H":
        return None
    rank = play.card.rank_name
    return Say(f"{rank.en.title()} Knar", f"{rank.fr.title()} Knar", also=Text("Knar", "Knar"))
