from brelan_mao import Alarm, Announce, Effects, Say, Scene, Text, hookimpl

SUMMARY = Text(
    "When a song starts, everyone says “I love this song”.",
    "Quand une chanson commence, chacun dit « J’aime cette chanson ».",
)
TAGS = ["phrase"]
SONG = Text("A song starts on the radio.", "Une chanson commence à la radio.")


def next_song(table: Scene) -> Alarm:
    return Alarm("song", 120 + table.roll(180, f"radio {table.now}"))


@hookimpl
def rule_started(table: Scene) -> Alarm:
    return next_song(table)


@hookimpl
def alarm_rang(table: Scene) -> Effects:
    return [Announce("song", SONG), next_song(table)]


@hookimpl
def table_event(name: str) -> Say | None:
    return Say("I love this song", "J'aime cette chanson") if name == "song" else None
