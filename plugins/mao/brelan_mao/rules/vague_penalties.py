from brelan_mao import Penalty, Reword, Text, hookimpl

SUMMARY = Text(
    "Bad cards and omissions are all called “Doesn’t know the rules!”.",
    "Mauvaises cartes et oublis s’annoncent tous « Ne connais pas les règles ! ».",
)
TAGS = ["referee"]
VAGUE = Reword(Text("Doesn't know the rules!", "Ne connais pas les règles !"))


@hookimpl
def penalty_called(penalty: Penalty) -> Reword | None:
    omission = penalty.duty is not None and penalty.reason != "no-thanks"
    return VAGUE if omission or penalty.reason == "bad-card" else None
