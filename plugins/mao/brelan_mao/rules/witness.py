from brelan_mao import Effects, Move, Play, Say, Scene, Text, hookimpl

SUMMARY = Text(
    "A card lies face up; playing its suit owes “Yahoo”, and it goes on the discard and is replaced.",
    "Une carte témoin est retournée ; jouer sa couleur demande « Yahoo », puis elle va sur la défausse "
    "et on la remplace.",
)
TAGS = ["phrase", "cards"]
PILE = "beside"  # players see this name, so it is not the rule's


@hookimpl
def rule_started(table: Scene) -> Move | None:
    return None if table.beside(PILE) else Move("stock", PILE)


@hookimpl
def cards_dealt(table: Scene) -> Move | None:
    return rule_started(table)


@hookimpl
def card_played(play: Play, table: Scene) -> Effects:
    if any(witness.suit in (play.card.suit, "") for witness in table.beside(PILE)):
        return [Say("Yahoo", "Yahoo"), Move(PILE, "discard"), Move("stock", PILE)]
    return None
