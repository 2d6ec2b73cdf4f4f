from brelan_mao import Draw, Forbid, Play, Text, hookimpl

SUMMARY = Text("Play and draw only on your turn.", "On ne joue et ne pioche qu’à son tour.")
TAGS = ["turn"]


@hookimpl
def play_judged(play: Play) -> Forbid | None:
    return None if play.in_turn else Forbid("out-of-turn")


@hookimpl
def draw_judged(draw: Draw) -> Forbid | None:
    return None if draw.in_turn else Forbid("out-of-turn")
