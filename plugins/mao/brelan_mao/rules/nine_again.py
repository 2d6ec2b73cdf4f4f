from brelan_mao import Again, Play, Text, hookimpl

SUMMARY = Text("A 9 plays again.", "Un 9 fait rejouer.")
TAGS = ["order"]


def claims(params: None) -> list[str]:
    return ["9"]


@hookimpl
def card_played(play: Play) -> Again | None:
    return Again() if play.card.rank == 9 else None
