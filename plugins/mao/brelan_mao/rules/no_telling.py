from brelan_mao import Accusation, Penalise, Text, hookimpl

SUMMARY = Text(
    "Do not tell a rule or what triggers it, even in a point of order.",
    "On ne dévoile ni une règle ni ce qui la déclenche, même durant un point d’ordre.",
)
TAGS = ["speech", "discipline"]


@hookimpl
def accusation_judged(accusation: Accusation) -> Penalise | None:
    told = accusation.upheld and accusation.reason == "telling" and accusation.call is None
    return Penalise("telling", who=accusation.accused) if told else None
