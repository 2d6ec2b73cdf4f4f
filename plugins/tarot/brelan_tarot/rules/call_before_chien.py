from brelan_tarot import Amend, Text, hookimpl

SUMMARY = Text(
    "With five players, the king is called before the chien is turned.",
    "À cinq, le roi est appelé avant de retourner le chien.",
)


@hookimpl
def before_deal() -> Amend:
    return Amend(call_first=True)
