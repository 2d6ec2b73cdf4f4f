from brelan_mao import Play, Say, Text, hookimpl

SUMMARY = Text(
    "Name a spade as you play it: “Queen of spades”.", "On nomme un pique en le posant : « Dame de pique »."
)
TAGS = ["phrase"]


@hookimpl
def card_played(play: Play) -> Say | None:
    return Say(play.card.spoken) if play.card.suit == "S" else None
