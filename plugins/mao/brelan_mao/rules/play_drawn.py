from brelan_mao import Allow, Play, Scene, Text, hookimpl

SUMMARY = Text(
    "A drawn card that fits may be played at once.",
    "La carte piochée peut être jouée aussitôt si elle convient.",
)
TAGS = ["turn"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Allow | None:
    move = table.last_move
    just_drawn = move and (move.kind, move.seat, move.card) == ("drew", play.seat, play.printed)
    return Allow("turn") if just_drawn else None
