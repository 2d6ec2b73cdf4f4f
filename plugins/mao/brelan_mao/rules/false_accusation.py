from brelan_mao import Accusation, Penalise, Text, hookimpl

SUMMARY = Text(
    "A wrong accusation, or one with the wrong reason, costs the accuser.",
    "Une accusation fausse, ou mal motivée, est pénalisée.",
)
TAGS = ["referee"]


@hookimpl
def accusation_judged(accusation: Accusation) -> Penalise | None:
    return None if accusation.upheld else Penalise("false-penalty")
