from brelan_mao import Penalty, Renew, Text, hookimpl

SUMMARY = Text(
    "A missed phrase or gesture is still owed after its penalty, up to three penalties.",
    "Une annonce ou un geste oublié reste dû après sa pénalité, jusqu’à trois pénalités.",
)
TAGS = ["referee"]


@hookimpl
def penalty_given(penalty: Penalty) -> Renew | None:
    duty = penalty.duty
    return Renew(duty) if duty and duty.misses < 3 and penalty.reason != "no-thanks" else None
