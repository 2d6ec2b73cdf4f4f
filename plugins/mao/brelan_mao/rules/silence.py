from brelan_mao import Penalise, Speech, Text, hookimpl

SUMMARY = Text("Say nothing that no rule calls for.", "On ne dit rien qu’une règle ne demande.")
TAGS = ["speech"]


@hookimpl
def words_said(speech: Speech) -> Penalise | None:
    return Penalise("talking") if speech.rest else None
