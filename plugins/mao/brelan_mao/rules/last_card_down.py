from brelan_mao import Duty, Gesture, Hide, Penalise, Scene, Text, hookimpl

SUMMARY = Text(
    "An announced last card lies face down until its holder’s turn.",
    "La dernière carte annoncée reste face cachée jusqu’au tour de son joueur.",
)
TAGS = ["cards"]


@hookimpl
def duty_met(duty: Duty) -> Hide | None:
    return Hide() if duty.topic == "last-card" else None


@hookimpl
def gesture_made(gesture: Gesture, table: Scene) -> Penalise | None:
    if table.is_hidden(gesture.seat) and gesture.means(Text("look", "regarder"), Text("touch", "toucher")):
        return Penalise(
            "looking", Text("Touching/looking at your last card!", "Touche/regarde sa dernière carte !")
        )
    return None
