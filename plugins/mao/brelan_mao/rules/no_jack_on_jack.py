from brelan_mao import JACK, Forbid, Play, Text, hookimpl

SUMMARY = Text(
    "A jack on a jack must be of the called suit.", "Un valet sur un valet doit être de la couleur demandée."
)
TAGS = ["cards"]


@hookimpl
def play_judged(play: Play) -> Forbid | None:
    on_jack = play.card.rank == play.top.rank == JACK
    return Forbid("bad-card") if on_jack and play.card.suit != play.top.suit else None
