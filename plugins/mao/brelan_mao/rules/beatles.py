from brelan_mao import (
    Allow,
    Debt,
    Effects,
    Forbid,
    Heard,
    Listen,
    Memory,
    Play,
    Remember,
    Scene,
    Text,
    Verdict,
    hookimpl,
)

SUMMARY = Text(
    "A 4 with its suit’s Beatle (♥ George, ♣ Ringo, ♦ Paul, ♠ John) makes the next player draw four, "
    "unless they add a 4.",
    "Un 4 avec le Beatle de sa couleur (♥ George, ♣ Ringo, ♦ Paul, ♠ John) fait piocher quatre cartes au "
    "suivant, sauf s’il ajoute un 4.",
)
TAGS = ["cards"]
BEATLES = {"H": "George", "C": "Ringo", "D": "Paul", "S": "John"}
NAMES = Listen(*BEATLES.values())


def claims(params: None) -> list[str]:
    return ["4"]


@hookimpl
def play_judged(play: Play, table: Scene) -> Verdict:
    if not table.debt(play.seat, "four"):
        return None
    return Allow() if play.card.rank == 4 else Forbid("bad-card")


@hookimpl
def card_played(play: Play) -> Effects:
    if play.card.rank != 4:
        return None
    return [Debt(0, "four"), Remember("to name", [play.seat, BEATLES[play.card.suit]], turns=1)]


@hookimpl
def listening(seat: int, memory: Memory) -> Listen | None:
    return NAMES if memory.get("to name", [None])[0] == seat else None


@hookimpl
def phrase_heard(heard: Heard, memory: Memory) -> Effects:
    if "to name" not in memory:
        return None
    return [Remember("to name", None), Debt(4, "four") if heard.phrase.en == memory["to name"][1] else None]
