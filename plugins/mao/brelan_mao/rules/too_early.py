from brelan_mao import Draw, Forbid, Miss, Play, Scene, Text, Verdict, hookimpl

SUMMARY = Text(
    "Do not move while the last move’s phrases and gestures are still owed.",
    "On ne joue pas tant que les annonces et gestes du coup précédent sont dus.",
)
TAGS = ["turn"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Verdict:
    return too_early(play.seat, table)


@hookimpl
def draw_judged(draw: Draw, table: Scene) -> Verdict:
    return too_early(draw.seat, table)


def too_early(seat: int, table: Scene) -> Verdict:
    if not table.duties:
        return None
    own = sorted(
        (duty for duty in table.duties if duty.seat == duty.mover == seat), key=lambda duty: duty.last
    )
    held = any(duty.seat != seat for duty in table.holds)
    return [*map(Miss, own), Forbid("out-of-turn") if held else None]
