from brelan_mao import Effects, Penalise, SitOut, Text, hookimpl

SUMMARY = Text(
    "Not moving in time costs a card; after three in a row, the player sits out until they act.",
    "Ne pas jouer à temps coûte une carte ; après trois fois de suite, le joueur est passé jusqu’à ce "
    "qu’il agisse.",
)
TAGS = ["turn"]


@hookimpl
def turn_missed(in_a_row: int) -> Effects:
    return [Penalise("too-slow"), SitOut() if in_a_row >= 3 else None]
