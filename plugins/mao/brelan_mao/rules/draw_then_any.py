from brelan_mao import Allow, Play, Scene, Text, hookimpl

SUMMARY = Text(
    "After drawing, any card may be played.", "Après avoir pioché, on peut jouer la carte de son choix."
)
TAGS = ["turn"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Allow | None:
    move = table.last_move
    just_drew = move and (move.kind, move.seat) == ("drew", play.seat) and move.card
    return Allow(["turn", "match"]) if just_drew else None
