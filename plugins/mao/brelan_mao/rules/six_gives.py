from collections.abc import Iterator

from brelan_mao import Do, Duty, Effect, Play, Scene, Take, Text, hookimpl

SUMMARY = Text(
    "After a 6, give each other player a card from the stock, by name.",
    "Après un 6, on donne une carte de la pioche à chacun des autres, en le nommant.",
)
TAGS = ["cards"]
CALL = Text("Failure to give a card to {name}!", "Oublié de donner une carte à {name} !")


@hookimpl
def card_played(play: Play, table: Scene) -> Iterator[Effect | None]:
    for seat in table.others(play.seat) if play.card.rank == 6 else ():
        name = table.name(seat)
        longer = [
            Text("give to {name}", "donner {name}").format(name=name),
            Text("give a card to {name}", "donner une carte à {name}").format(name=name),
        ]
        call = CALL.format(name=name)
        yield Do(f"give {name}", f"donner à {name}", also=longer, topic="six-gives", about=seat, call=call)


@hookimpl
def duty_met(duty: Duty) -> Take | None:
    return Take(who=duty.about) if duty.topic == "six-gives" else None
