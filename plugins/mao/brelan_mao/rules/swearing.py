from attrs import frozen

from brelan import option
from brelan_mao import Listen, Penalise, Text, hookimpl

SUMMARY = Text("No swearing, even in a point of order.", "Pas de juron, même durant un point d’ordre.")
TAGS = ["speech", "discipline"]
WORDS = (
    "fuck", "fucking", "shit", "damn", "bitch", "bastard", "asshole",
    "merde", "putain", "bordel", "connard", "connasse", "salaud", "salope",
)  # fmt: skip


@frozen
class Params:
    words: tuple[str, ...] = option(WORDS, Text("Swear words", "Jurons"))

    def __attrs_post_init__(self) -> None:
        if len(self.words) > 200:
            raise ValueError("`words` holds at most 200 words")


@hookimpl
def listening(params: Params) -> Listen:
    return Listen(*params.words)


@hookimpl
def phrase_heard() -> Penalise:
    return Penalise("swearing")
