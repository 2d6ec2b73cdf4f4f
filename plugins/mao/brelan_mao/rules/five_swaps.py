from brelan_mao import Do, Duty, Play, Scene, Swap, Text, hookimpl

SUMMARY = Text(
    "After a 5, swap hands with a player whom you name.",
    "Après un 5, on échange sa main avec celle d’un joueur que l’on nomme.",
)
TAGS = ["cards"]
CALL = Text("Failure to swap hands with someone!", "Oublié d'échanger sa main avec quelqu'un !")
WAYS = (Text("swap {name}", "échanger avec {name}"), Text("swap with {name}", "échanger {name}"))


@hookimpl
def card_played(play: Play, table: Scene) -> Do | None:
    others = table.others(play.seat)
    if play.card.rank != 5 or play.left == 0 or not others:
        return None
    answers = {
        f"{seat}:{n}": way.format(name=table.name(seat)) for seat in others for n, way in enumerate(WAYS)
    }
    return Do(answers[f"{others[0]}:0"], answers=answers, topic="five-swaps", call=CALL)


@hookimpl
def duty_met(duty: Duty, answer: str | None) -> Swap | None:
    return Swap(duty.seat, int(answer.partition(":")[0])) if duty.topic == "five-swaps" and answer else None
