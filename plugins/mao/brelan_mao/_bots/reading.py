"""Bringing a bot's mind up to date with its seat's events."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from brelan import Event, Sight, Text
from brelan_mao._bots import late_rules, listening, tally, watching
from brelan_mao._bots.mind import Mind
from brelan_mao._engine import duties, pauses, rulings

_MOVES = ("played", "drew", "timed_out")
_DEEDS = (*_MOVES, "said", "did", "accused", "deal")
_SEQUEL = 32
_BACKLOG_PACE = 3
"""Events carry no time, so moves that are read late are taken to have been this many seconds apart."""
_REVISE_EVERY = 24
_LONGEST_BACKLOG = 1500


def read(mind: Mind, sight: Sight) -> None:
    shadow = mind.shadow
    options = sight.view["options"]
    afresh = not shadow.players
    if afresh:
        events = _begin(mind, sight)
        rules = late_rules.guessed(sight.rules, _told_changes(mind, events))
    else:
        events = sight.events
        rules = late_rules.remembered(mind, sight.rules, _told_changes(mind, events))
    shadow.wake(rules.at_first, options, mind.now)
    tally.take_names(shadow, sight.view)
    if not mind.told or shadow.failed:
        mind.grow_wary()
    to_come = sum(event["kind"] in _MOVES for event in events)
    for place, event in enumerate(events):
        to_come -= event["kind"] in _MOVES
        mind.now = shadow.table.now = max(mind.now, sight.now - _BACKLOG_PACE * to_come)
        if to_come and event["kind"] in _MOVES:
            _pass_time(mind)
            if mind.hearsay and to_come % _REVISE_EVERY == 0:
                mind.hearsay.lessons.revise()
        if event["kind"] in _DEEDS:
            _tell_of_hands(mind, events[:place])
        if place in rules.from_place:
            if afresh:
                shadow.game.duties = []  # they may be from this very rule, if the guess missed it
            shadow.wake(rules.from_place[place], options, mind.now)
        _follow(mind, event, events[place + 1 : place + _SEQUEL])
    _tell_of_hands(mind, events)
    mind.now = shadow.table.now = sight.now
    tally.note_holds(shadow, sight.view)
    _pass_time(mind)
    if afresh:
        shadow.game.faults = []  # it cannot tell which of them can still be called
    tally.check_against(shadow, sight.view)
    mind.turn.reseat(shadow.turn.order)
    for holder in sight.view["turn"][:1]:
        mind.turn.weigh(holder, 1, 0)
    if mind.hearsay:
        mind.hearsay.lessons.revise(everything=afresh)


def _begin(mind: Mind, sight: Sight) -> Sequence[Event]:
    """Seat a bot that has no memory, and return the events that it is to read."""
    shadow = mind.shadow
    shadow.wake(sight.rules, sight.view["options"], mind.now)
    tally.take_names(shadow, sight.view)
    events = sight.events[-_LONGEST_BACKLOG:]
    if not any(event["kind"] == "opening" for event in events):
        mind.grow_wary()  # a player may have added a rule before them
    events = tally.find_footing(shadow, events, sight.view)
    mind.turn.begin(shadow.turn.order or (0,), (1, -1))
    return events


def _sequel(ahead: Sequence[Event]) -> list[Event]:
    """What came of an event, before the next deed."""
    return list(takewhile(lambda later: later["kind"] not in _DEEDS, ahead))


def _told_changes(mind: Mind, events: Sequence[Event]) -> late_rules.Changes:
    return {
        place: event
        for place, event in enumerate(events)
        if event["kind"] in ("rule_added", "rule_removed")
        and late_rules.is_told_of(mind, late_rules.inventor(_sequel(events[place + 1 : place + _SEQUEL])))
    }


def _follow(mind: Mind, event: Event, ahead: Sequence[Event]) -> None:
    shadow = mind.shadow
    kind = event["kind"]
    seat = event.get("seat")
    direction = shadow.turn.direction
    if kind in ("said", "did"):
        shadow.ring_alarms()  # the words may answer one that rang while the bot was busy
    if kind == "penalty":  # its cards are in the hand by the time that the rules react to it
        tally.count(shadow, event)
        tally.look_ahead(shadow, ahead)
    if follow := _FOLLOW.get(kind):
        sequel = _sequel(ahead)
        shadow.table.face = next((later["face"] for later in sequel if later["kind"] == "rolled"), None)
        follow(mind, event, sequel)
        shadow.table.face = None
    if kind != "penalty":
        tally.count(shadow, event, ahead)
    if kind not in (*_MOVES, "deal", "returned") and shadow.turn.direction != direction:
        mind.turn.reverse()
    _follow_the_turn(mind)
    mind.turn.reseat(shadow.turn.order)
    if kind in _DEEDS and seat is not None:
        mind.speakers = [other for other in mind.speakers if other != seat] + [seat] * (kind == "said")
    if kind != "received":
        mind.previous = kind


def _tell_of_hands(mind: Mind, past: Sequence[Event]) -> None:
    """Rules hear of them last in a step, so a die that they roll is its last."""
    shadow = mind.shadow
    if not shadow.changed_hands:
        return
    direction = shadow.turn.direction
    step = takewhile(lambda event: event["kind"] not in _DEEDS, reversed(past))
    shadow.table.face = next((event["face"] for event in step if event["kind"] == "rolled"), None)
    shadow.tell_of_hands()
    shadow.table.face = None
    _follow_the_order(mind, direction)


def _pass_time(mind: Mind) -> None:
    """An alarm may ring with no event to tell of it, and change the order of play."""
    shadow = mind.shadow
    direction = shadow.turn.direction
    shadow.pass_time()
    _follow_the_order(mind, direction)


def _follow_the_order(mind: Mind, direction: int) -> None:
    if mind.shadow.turn.direction != direction:
        mind.turn.reverse()
    _follow_the_turn(mind)


def _follow_the_turn(mind: Mind) -> None:
    shadow = mind.shadow
    if shadow.turn_jumped and shadow.turn.seats:
        mind.turn.begin(shadow.turn.seats, [shadow.turn.direction])
        mind.stirred = mind.now
    shadow.turn_jumped = False


def _rolled(mind: Mind, event: Event, sequel: list[Event]) -> None:
    """If an alarm is due, it is what rolled the die."""
    mind.shadow.table.face = event["face"]
    mind.shadow.ring_alarms()


def _reshuffled(mind: Mind, event: Event, sequel: list[Event]) -> None:
    with mind.shadow.following() as game:
        game.reshuffled = True


def _chose(mind: Mind, event: Event, sequel: list[Event]) -> None:
    mind.shadow.choose(event["question"], event["answer"])


def _poll_closed(mind: Mind, event: Event, sequel: list[Event]) -> None:
    mind.shadow.close_poll(event["question"], event["yes"], event["no"])


def _announced(mind: Mind, event: Event, sequel: list[Event]) -> None:
    with mind.shadow.following() as game:
        rulings.announce(game, event["name"], Text(event["words"]))
    mind.note_aside(None, {f"event {event['name']}": 1})


def _joined(mind: Mind, event: Event, sequel: list[Event]) -> None:
    if mind.shadow.game.dealing:
        mind.shadow.tell("joined", "player_joined", event["seat"])
        mind.note_aside(event["seat"], {"a newcomer": 1})


def _out(mind: Mind, event: Event, sequel: list[Event]) -> None:
    shadow = mind.shadow
    seat = event["seat"]
    shadow.game.chairs[seat].out = True
    shadow.tell("out", "player_out", seat)
    mind.note_aside(seat, {"a player out": 1})
    if seat == shadow.seat:
        mind.tried = []
        mind.refusals = 0


def _invention(mind: Mind, event: Event, sequel: list[Event]) -> None:
    if not event["accepted"]:
        mind.tried = []
        mind.refusals = mind.refusals + 1


def _rules_changed(mind: Mind, event: Event, sequel: list[Event]) -> None:
    author = late_rules.inventor(sequel)
    if event["kind"] == "rule_added" and author is not None and mind.shadow.players[author].bot:
        mind.bots_rules += 1
    if late_rules.is_told_of(mind, author):
        return
    mind.grow_wary()
    if author is not None and author not in mind.authors:
        mind.authors.append(author)
    if mind.hearsay:
        mind.hearsay.lessons.rules_changed()


def _point_of_order(mind: Mind, event: Event, sequel: list[Event]) -> None:
    with mind.shadow.following() as game:
        pauses.stop(game, event["seat"], "", 0)


def _point_of_order_ended(mind: Mind, event: Event, sequel: list[Event]) -> None:
    game = mind.shadow.game
    if game.pause is not None:
        lasted = mind.now - game.pause.since
        mind.moved_at += lasted
        for occasion in mind.hearsay.recent if mind.hearsay else ():
            occasion.at += lasted
        with mind.shadow.following():
            pauses.resume(game)
    mind.stirred = mind.now


def _deal_over(mind: Mind, event: Event, sequel: list[Event]) -> None:
    mind.shadow.end_deal()
    if mind.hearsay:
        mind.hearsay.settle(mind.now)
        mind.hearsay.recent = []


def _away(mind: Mind, event: Event, sequel: list[Event]) -> None:
    # Nobody is told whether a link dropped, so the bot allows the longer grace.
    duties.set_aside(mind.shadow.game, event["seat"], dropped=True)
    mind.stirred = mind.now


def _back(mind: Mind, event: Event, sequel: list[Event]) -> None:
    duties.take_up(mind.shadow.game, event["seat"])
    mind.stirred = mind.now


def _order_changed(mind: Mind, event: Event, sequel: list[Event]) -> None:
    mind.stirred = mind.now


_FOLLOW: dict[str, Callable[[Mind, Event, list[Event]], None]] = {
    "deal": watching.deal, "played": watching.played, "drew": watching.drew, "timed_out": watching.timed_out,
    "returned": watching.returned, "said": listening.said, "did": listening.did, "penalty": listening.penalty,
    "accused": listening.accused, "too_soon": listening.mistimed, "too_late": listening.mistimed,
    "announced": _announced, "joined": _joined, "out": _out, "invention": _invention,
    "rule_added": _rules_changed, "rule_removed": _rules_changed, "deal_over": _deal_over,
    "point_of_order": _point_of_order, "point_of_order_ended": _point_of_order_ended,
    "away": _away, "back": _back, "woke": _order_changed, "left": _order_changed,
    "rolled": _rolled, "reshuffled": _reshuffled, "chose": _chose, "poll_closed": _poll_closed,
}  # fmt: skip
