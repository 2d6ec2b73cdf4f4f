from brelan_mao import Play, Say, Text, hookimpl

SUMMARY = Text("A six is hailed like a ship.", "On hèle un six comme un navire.")


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say(en="Ahoy", fr="Ohé") if play.card.rank == 6 else None
