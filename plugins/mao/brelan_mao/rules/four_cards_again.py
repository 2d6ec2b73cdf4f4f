from brelan_mao import Again, Play, Text, hookimpl

SUMMARY = Text(
    "Left with four cards after a play, play again.", "Qui garde quatre cartes après avoir joué rejoue."
)
TAGS = ["order"]


@hookimpl
def card_played(play: Play) -> Again | None:
    return Again() if play.left == 4 else None
