from brelan_mao import Duty, Penalise, Play, Say, Scene, Text, hookimpl

SUMMARY = Text(
    "A play that leaves one card owes “Last card”, after the card’s own phrases.",
    "Qui n’a plus qu’une carte dit « Dernière carte », après les annonces de la carte posée.",
)
TAGS = ["out"]
LAST_CARD = Say("Last card", "Dernière carte", holding=1, last=True, topic="last-card")


@hookimpl
def card_played(play: Play) -> Say | None:
    return LAST_CARD if play.left == 1 else None


@hookimpl
def duty_met(duty: Duty, table: Scene) -> Penalise | None:
    if duty.topic == "last-card" and any(not other.gesture for other in table.before(duty)):
        return Penalise("wrong-order", Text("Said in the wrong order!", "Dit dans le désordre !"))
    return None
