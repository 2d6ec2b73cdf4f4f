from brelan_mao import Do, Play, Text, hookimpl

SUMMARY = Text(
    "With “Last card”, put your glass on the card.",
    "Avec « Dernière carte », on pose son verre sur la carte.",
)
TAGS = ["phrase"]
CALL = Text("Failure to put your glass on the card!", "Ne pose pas son verre sur la carte !")


@hookimpl
def card_played(play: Play) -> Do | None:
    return Do("glass", "verre", holding=1, last=True, call=CALL) if play.left == 1 else None
