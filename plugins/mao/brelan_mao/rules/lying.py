from brelan.cards import PACK
from brelan_mao import Card, Heard, Listen, Penalise, Scene, Text, hookimpl

SUMMARY = Text(
    "No false announcement: the wrong card, or “Last card” when it is not.",
    "Pas de fausse annonce : une autre carte, ou « Dernière carte » à tort.",
)
TAGS = ["speech"]
LAST_CARD = Text("Last card", "Dernière carte")
NAMED = {card.spoken: card for card in map(Card, PACK)}
ANNOUNCEMENTS = Listen(LAST_CARD, *NAMED)


@hookimpl
def listening() -> Listen:
    return ANNOUNCEMENTS


@hookimpl
def phrase_heard(heard: Heard, table: Scene) -> Penalise | None:
    if heard.phrase == LAST_CARD:
        return Penalise("lying", Text("Lying!", "Mensonge !")) if len(table.hand(heard.seat)) != 1 else None
    play = table.last_play(heard.seat)
    return Penalise("lying") if play and NAMED[heard.phrase] not in (play.card, play.printed) else None
