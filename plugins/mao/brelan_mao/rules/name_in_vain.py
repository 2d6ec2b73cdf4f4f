from brelan_mao import Heard, Listen, Penalise, Scene, Text, hookimpl

SUMMARY = Text("Do not say “Mao” while you hold cards.", "On ne dit pas « Mao » tant qu’on a des cartes.")
TAGS = ["speech", "pause"]
LEADER = Listen("Mao")


@hookimpl
def listening() -> Listen:
    return LEADER


@hookimpl
def phrase_heard(heard: Heard, table: Scene) -> Penalise | None:
    if not table.hand(heard.seat):
        return None
    return Penalise("name-in-vain", cards=2 if table.stopped_by is None else 3)
