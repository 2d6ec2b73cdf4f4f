"""Which rules bound during the events that a bot is about to read.

It is told only today's rules, in the order of their loading, and an event says only that a rule came or went.
To read an earlier card under a later rule would have it say that rule's phrase, and so give the rule away.
"""

from collections.abc import Sequence
from typing import NamedTuple

from brelan import Event, RuleSpec
from brelan_mao._bots.mind import Mind

Specs = Sequence[RuleSpec]
Changes = dict[int, Event]
"""The events that changed the rules that a bot is told, by their places among those that it reads."""


class Timeline(NamedTuple):
    at_first: Specs
    from_place: dict[int, Specs]


def inventor(sequel: Sequence[Event]) -> int | None:
    """An inventor comes back with their rule. Any other change of the rules is the host's."""
    return next((later["seat"] for later in sequel if later["kind"] == "came_back"), None)


def is_told_of(mind: Mind, author: int | None) -> bool:
    return author == mind.shadow.seat or (author is None and mind.told)


def remembered(mind: Mind, today: Specs, changes: Changes) -> Timeline:
    """For a bot that has been following: the rules of its last thought hold until they are changed."""
    if not changes:
        return Timeline(today, {})
    return Timeline(mind.shadow.specs, {max(changes): today})


def guessed(today: Specs, changes: Changes) -> Timeline:
    """For a bot with no memory: the last rules are put down to the last arrivals.

    That misses a rule that was replaced, and may miss one if another was taken away.
    """
    arrivals = [place for place, event in changes.items() if event["kind"] == "rule_added"]
    removals = len(changes) - len(arrivals)
    lasting = [place for place in arrivals if not changes[place].get("again")][removals:]

    def after(place: int) -> Specs:
        to_come = sum(later > place for later in lasting)
        return today[: max(len(today) - to_come, 0)]

    return Timeline(after(-1), {place: after(place) for place in arrivals})
