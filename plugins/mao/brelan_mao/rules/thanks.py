from collections.abc import Iterator

from brelan_mao import Duty, Effect, Heard, Listen, Memory, Penalty, Remember, Say, Text, hookimpl

SUMMARY = Text("Say “Thank you” after a penalty.", "On dit « Merci » après une pénalité.")
TAGS = ["referee"]
THANKS = Text("Thank you", "Merci")
PHRASES = Listen(THANKS, Text("Thanks", "Merci"))
LATELY = 15


@hookimpl
def penalty_given(penalty: Penalty, memory: Memory) -> Iterator[Effect | None]:
    yield Remember(str(penalty.seat), memory.get(str(penalty.seat), 0) + 1, seconds=LATELY)
    if penalty.reason != "no-thanks":
        yield Say(THANKS, also=PHRASES.phrases[1:], reason="no-thanks")


@hookimpl
def duty_met(duty: Duty, memory: Memory) -> Remember | None:
    return spend(duty.seat, memory) if duty.reason == "no-thanks" else None


@hookimpl
def listening() -> Listen:
    return PHRASES


@hookimpl
def phrase_heard(heard: Heard, memory: Memory) -> Remember | None:
    """One thanks does for several penalties, but one for each of them is not talking."""
    return spend(heard.seat, memory)


def spend(seat: int, memory: Memory) -> Remember | None:
    unthanked = memory.get(str(seat))
    return Remember(str(seat), unthanked - 1 or None, seconds=LATELY) if unthanked else None
