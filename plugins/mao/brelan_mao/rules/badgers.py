from brelan_mao import Play, Say, Text, hookimpl

SUMMARY = Text(
    "The 10 of clubs owes “Here come the badgers”.", "Le 10 de trèfle demande « Voici les blaireaux »."
)
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say("Here come the badgers", "Voici les blaireaux") if play.card == "10C" else None
