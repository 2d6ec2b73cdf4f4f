from brelan_tarot import Contract, Text, hookimpl

SUMMARY = Text(
    "A bid between Petite and Garde, with the chien. The multipliers become 1, 2, 3, 4 and 6.",
    "Une enchère entre Petite et Garde, avec le chien. Les multiplicateurs deviennent 1, 2, 3, 4 et 6.",
)


@hookimpl
def before_deal() -> list[Contract]:
    return [Contract("pousse", Text("Pousse", "Pousse"), 2), Contract("garde", Text("Garde", "Garde"), 3)]
