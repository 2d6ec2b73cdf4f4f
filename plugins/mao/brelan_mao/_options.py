"""What a host chooses for a Mao table."""

from typing import Literal

from attrs import frozen

from brelan import Options, Text, option


def _seconds(default: float, title: Text, minimum: float = 0) -> float:
    return option(default, title, minimum=minimum, maximum=86400, live=True)


@frozen
class MaoOptions(Options):
    """A Mao table's options. Those that are `live` can be changed by the host during a game."""

    turn_seconds: float = _seconds(
        15, Text("Seconds per turn (0: no clock)", "Secondes par tour (0 : sans limite)")
    )
    language: Literal["both", "fr", "en"] = option(
        "both", Text("Language of the phrases", "Langue des annonces")
    )
    referee: Literal["server", "players"] = option("server", Text("Referee", "Arbitre"))
    hand_size: int = option(7, Text("Cards dealt", "Cartes distribuées"), minimum=1, maximum=13)
    hand_limit: int = option(
        15,
        Text("No penalty cards beyond (0: no limit)", "Plafond de cartes de pénalité (0 : aucun)"),
        minimum=0, maximum=200, live=True,
    )  # fmt: skip
    grace_seconds: float = _seconds(
        10, Text("Seconds to say or do a thing", "Secondes pour dire ou faire"), 0.01
    )
    typing_seconds: float = _seconds(
        45, Text("Most seconds that a clock waits for typing", "Secondes d’attente, au plus, pour qui écrit")
    )
    call_seconds: float = _seconds(
        15, Text("Seconds to call a fault", "Secondes pour relever une faute"), 0.01
    )
    vote_seconds: float = _seconds(20, Text("Seconds to vote", "Secondes pour voter"), 0.01)
    invent_seconds: float = _seconds(
        120, Text("Seconds that a new deal waits for an invention", "Secondes d’attente d’une invention")
    )
    absent_seconds: float = _seconds(
        600,
        Text(
            "Seconds that an empty seat is kept (0: for ever)", "Secondes de garde d’une place (0 : toujours)"
        ),
    )
    show_turn: bool = option(False, Text("Show whose turn it is", "Montrer à qui c’est le tour"))
    tell_goal: bool = option(False, Text("Tell the goal of the game", "Annoncer le but du jeu"))
    after_mao: Literal["continue", "redeal"] = option("continue", Text("After a Mao", "Après un Mao"))
    bots_invent: Literal["always", "after_person", "never"] = option(
        "always", Text("Bots invent rules", "Les robots inventent des règles")
    )
    maos: int = option(
        0, Text("Maos to win (0: no end)", "Maos pour gagner (0 : sans fin)"), minimum=0, maximum=1000
    )
    minutes: float = option(
        0, Text("Minutes of play (0: no end)", "Minutes de jeu (0 : sans fin)"), minimum=0, maximum=1440
    )
