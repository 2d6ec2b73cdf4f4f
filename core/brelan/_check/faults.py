"""The kinds of fault, and what an author does about each."""

import traceback
from pathlib import Path
from typing import Literal

from brelan._errors import Overrun, RuleFault, summary

Kind = Literal[
    "load", "hook", "renderer", "translation", "crash", "slow", "stuck", "offer", "cards", "leak",
    "search", "sending", "saving", "replay", "markup",
]  # fmt: skip

ADVICE: dict[Kind, tuple[str, str]] = {
    "load": ("It does not load", ""),
    "hook": ("A hook is never called", ""),
    "renderer": ("A browser could not draw it", ""),
    "translation": (
        "A text is missing",
        "Each kind of event needs a sentence in `texts`, of its own fields.",
    ),
    "crash": ("A crash", ""),
    "slow": ("Too slow", "Every table waits while a hook runs. Long work belongs in a job or a bot."),
    "stuck": (
        "The table cannot go on",
        "A game must give the turn to a seat that has a move, set a timer, or call `table.finish()`. "
        "A rule must leave some move allowed.",
    ),
    "offer": ("An offer is refused", "Offer only what `act` accepts: clients and bots rely on it."),
    "cards": (
        "A card is lost or doubled",
        "A card that is added to one place must leave another. If the pack is meant to change, define "
        "`pack()`.",
    ),
    "leak": (
        "A hidden card reaches a seat",
        "Move it to `private_view`, or emit with `to=`. If it is shown on purpose, use the kit's "
        "`hand.show`, or name it in an event's `shown`; if it is only asked for, under the key `named`.",
    ),
    "search": (
        "A secret lies outside the places",
        "Keep hidden cards in places, and work out what follows from them only when it is shown. For any "
        "other secret, write `guess_secrets(seat)`. Or set `search_effort = 0`, and do without the "
        "level `search`.",
    ),
    "sending": (
        "A client could not read it",
        "Views, offers and events hold only what JSON has. For a value per seat, use a list.",
    ),
    "saving": (
        "State does not survive saving",
        "Keep all state in the game's typed fields or a rule's memory, and each list in one field only.",
    ),
    "replay": (
        "A run differs on replay",
        "Use `table.random` and `table.now`, keep nothing in globals, and loop over sets in sorted order.",
    ),
    "markup": (
        "A name does not stay text",
        "Put all that a player or a visitor wrote through `html.escape`.",
    ),
}
_CORE = Path(__file__).parent.parent


class Fault(Exception):
    """`place` is the plugin's part of a traceback, and `step` the number of steps that lead to the fault."""

    def __init__(self, kind: Kind, what: str, place: str = "", step: int | None = None) -> None:
        super().__init__(kind, what, place, step)
        self.kind, self.what, self.place, self.step = kind, what, place, step

    def is_like(self, other: "Fault") -> bool:
        return self.kind == other.kind and (self.kind == "slow" or self.place == other.place)


def place_of(error: BaseException) -> str:
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    own = [f for f in frames if not f.filename.startswith("<") and _CORE not in Path(f.filename).parents]
    return "".join(traceback.format_list(own[-4:])).rstrip()


def overran(error: BaseException) -> bool:
    return isinstance(error, Overrun) or isinstance(error.__cause__, Overrun)


def crash(error: BaseException, who: str = "The game") -> Fault:
    if isinstance(error, RuleFault):
        what = f"Rule {error.rule!r} {error.why}."
    else:
        what = f"{who} ran out of time." if overran(error) else f"{who} raised {summary(error)}."
    return Fault("slow" if overran(error) else "crash", what, place_of(error))
