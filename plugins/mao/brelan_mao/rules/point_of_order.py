from collections.abc import Iterator

from brelan_mao import (
    Effect,
    Gesture,
    Heard,
    Listen,
    Memory,
    Penalise,
    Remember,
    Reshuffle,
    ResumePlay,
    Scene,
    StopPlay,
    Text,
    hookimpl,
)

SUMMARY = Text(
    "“Point of order” stops play and frees speech, until its caller says “End point of order”.",
    "« Point d’ordre » arrête le jeu et libère la parole, jusqu’au « Fin du point d’ordre » de qui l’a "
    "demandé.",
)
TAGS = ["speech", "pause"]
OPEN = Text("Point of order", "Point d'ordre")
PHRASES = Listen(
    OPEN,
    Text("End point of order", "Fin du point d'ordre"),
    Text("End of point of order", "Fin de point d'ordre"),
    Text("End of the point of order", "Fin du point d'ordre"),
)
LEADER = Text("Mao", "Mao")
IN_ONE = Listen(*PHRASES.phrases, LEADER)
DURING = Text("{action} during a point of order!", "{action} durant un point d'ordre !")
MOVES = {"play": Text("Playing", "Joue"), "draw": Text("Drawing", "Pioche")}


def during(action: Text) -> Penalise:
    return Penalise("point-of-order", DURING.format(action=action))


@hookimpl
def listening(table: Scene) -> Listen:
    return PHRASES if table.stopped_by is None else IN_ONE


@hookimpl
def phrase_heard(heard: Heard, table: Scene, memory: Memory) -> Iterator[Effect | None]:
    if table.stopped_by is None:
        if str(heard.seat) not in memory:
            yield StopPlay(90)
            yield Remember(str(heard.seat), turns=max(len(table.seats) - 1, 0))
            yield None if heard.phrase == OPEN else Penalise("talking")
    elif heard.phrase == LEADER:
        yield during(Text('Saying "Mao"', "Dit « Mao »"))
    elif heard.phrase != OPEN and heard.seat == table.stopped_by:
        yield ResumePlay()
    else:
        yield during(Text('Saying "P of O"', "Dit « P de O »"))


@hookimpl
def pause_broken(move: str) -> Penalise:
    return during(MOVES[move])


@hookimpl
def gesture_made(gesture: Gesture, table: Scene) -> Iterator[Effect | None]:
    if table.stopped_by is not None:
        if gesture.means(Text("look", "regarder"), Text("touch", "toucher"), "regarde", "touche"):
            yield during(Text("Looking at your cards", "Regarde ses cartes"))
        if gesture.means(Text("reshuffle", "rebattre"), Text("shuffle", "mélanger"), "rebrasser"):
            yield Reshuffle()
