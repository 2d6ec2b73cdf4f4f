from brelan_mao import Allow, Debt, Forbid, Play, Scene, Text, Verdict, hookimpl

SUMMARY = Text(
    "A 2 makes the next player draw two, unless they add a 2.",
    "Un 2 fait piocher deux cartes au suivant, sauf s’il ajoute un 2.",
)
TAGS = ["cards"]


def claims(params: None) -> list[str]:
    return ["2"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Verdict:
    if not table.debt(play.seat, "two"):
        return None
    return Allow() if play.card.rank == 2 else Forbid("bad-card")


@hookimpl
def card_played(play: Play) -> Debt | None:
    return Debt(2, "two") if play.card.rank == 2 else None
