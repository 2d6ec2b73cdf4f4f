from brelan_mao import (
    KING,
    Card,
    Effects,
    Heard,
    Listen,
    Memory,
    Penalise,
    Play,
    Remember,
    Say,
    Speech,
    Text,
    hookimpl,
)

SUMMARY = Text("A heart owes its rank and “Knar”.", "Un cœur demande sa valeur et « Knar ».")
TAGS = ["phrase"]
NAMES = {rank: Card.of(rank, "H").rank_name for rank in range(1, KING + 1)}
CALLS = {
    rank: Text("{rank} Knar", "{rank} Knar").format(rank=Text(name.en.title(), name.fr.title()))
    for rank, name in NAMES.items()
}
# The wrong rank meets the duty too, so that it costs one card for the lie and none for forgetting.
OWED = {
    rank: Say(call, also=[Text("Knar", "Knar"), *CALLS.values()], topic="knar")
    for rank, call in CALLS.items()
}


@hookimpl
def card_played(play: Play) -> Say | None:
    return OWED[play.card.rank] if play.card.suit == "H" else None


@hookimpl
def words_said(speech: Speech) -> Effects:
    owed = [duty.phrase for duty in speech.met if duty.topic == "knar"]
    if not owed or speech.says(*owed) or not speech.says(*CALLS.values()):
        return None
    return [Penalise("lying"), Remember(str(speech.seat), [owed[0].en, owed[0].fr], turns=1)]


@hookimpl
def listening(seat: int, memory: Memory) -> Listen | None:
    """Whoever gave the wrong rank may put it right."""
    return Listen(Text(*memory[str(seat)])) if str(seat) in memory else None


@hookimpl
def phrase_heard(heard: Heard) -> Remember:
    return Remember(str(heard.seat), None)
