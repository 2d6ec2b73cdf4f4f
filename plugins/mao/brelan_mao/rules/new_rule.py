from brelan_mao import ComeBack, Gesture, Listen, Reward, Scene, Text, hookimpl

SUMMARY = Text(
    "Whoever goes out may invent a rule, and comes back by saying “A new rule is in effect”.",
    "Qui a fini peut inventer une règle, et revient en disant « Une nouvelle règle prend effet ».",
)
TAGS = ["out"]
IN_EFFECT = Text("A new rule is in effect", "Une nouvelle règle prend effet")
RETURN = Text("return", "revenir")


@hookimpl
def player_out() -> Reward:
    return Reward("invent", announce=IN_EFFECT, decline=RETURN)


@hookimpl
def listening(seat: int, table: Scene) -> Listen | None:
    return Listen(IN_EFFECT) if table.is_out(seat) else None


@hookimpl
def phrase_heard() -> ComeBack:
    return ComeBack(enact=True)


@hookimpl
def gesture_made(gesture: Gesture, table: Scene) -> ComeBack | None:
    returns = table.is_out(gesture.seat) and gesture.means(RETURN, Text("come back", "retour"))
    return ComeBack() if returns else None
