from brelan_mao import Effects, Gesture, Penalise, Scene, Show, Text, hookimpl

SUMMARY = Text("Do not show your hand.", "On ne montre pas son jeu.")
TAGS = ["pause"]


@hookimpl
def gesture_made(gesture: Gesture, table: Scene) -> Effects:
    shows = not gesture.met and gesture.means(Text("show", "montrer"), "montre", "dévoiler")
    return [Show(), Penalise("showing")] if shows and table.hand(gesture.seat) else None
