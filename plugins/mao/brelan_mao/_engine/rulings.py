"""Asking the rules, checking what they return, and applying it in a fixed order."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from brelan import Rule, RuleFault
from brelan_mao._effects import Cancel, ComeBack, Do, Move, Proposal, Renew, Reward, Say, Show, StopPlay, Swap
from brelan_mao._engine import consequences, piles
from brelan_mao._scene import Scene

if TYPE_CHECKING:
    from brelan_mao._engine.game import Mao

MAX_DEPTH = 8
MAX_CASCADE = 1000
_OF_WORDS = frozenset({"listening", "phrase_heard", "words_said", "gesture_made"})
_IN_PAUSE = frozenset({"pause", "discipline"})
# A rule that slept through one of these would never wake.
_NEVER_SUSPENDED = frozenset({"rule_started", "alarm_rang"})
Ruling = tuple[Rule, Any]


def _silent(game: "Mao", hook: str, only: str | None, paused: bool) -> Callable[[Rule], bool]:
    suspensions = [held for held in game.suspensions if held.first <= game.turns]
    if hook in _NEVER_SUSPENDED:
        suspensions = []

    def is_silent(rule: Rule) -> bool:
        if (only is not None and rule.name != only) or (paused and _IN_PAUSE.isdisjoint(rule.tags)):
            return True
        return any(
            rule.tags.isdisjoint(held.keep) and not (held.tags and rule.tags.isdisjoint(held.tags))
            for held in suspensions
        )

    return is_silent


def ask(
    game: "Mao", hook: str, /, *, only: str | None = None, quiet: bool = False, **arguments: object
) -> list[Ruling]:
    """Call a hook of the rules that are awake."""
    return _call(game, hook, arguments, only, False, quiet) if game.table.rules.has(hook) else []


def react(
    game: "Mao", hook: str, seat: int | None, /, *, moving: bool = False, at_once: bool = False,
    only: str | None = None, paused: bool = False, **arguments: Any,
) -> None:  # fmt: skip
    """Ask the rules, and apply their effects.

    With `moving`, their duties hold the turn. `paused` is for a line that ended a point of order.
    """
    if not game.table.rules.has(hook) or game.depth >= MAX_DEPTH or game.cascade >= MAX_CASCADE:
        return
    if rulings := _call(game, hook, arguments, only, paused, False):
        apply(game, rulings, seat, moving, at_once, arguments)


def _call(
    game: "Mao", hook: str, arguments: dict[str, Any], only: str | None, paused: bool, quiet: bool
) -> list[Ruling]:
    paused = (paused or game.pause is not None) and hook in _OF_WORDS
    skip = _silent(game, hook, only, paused) if only or paused or game.suspensions else None
    # A host who plays must not learn from the list of fired rules what the players have to notice.
    quiet = quiet or game.options.referee == "players"
    return game.table.rules.call(hook, skip=skip, quiet=quiet, table=Scene(game), **arguments)


def apply(
    game: "Mao", rulings: list[Ruling], seat: int | None, moving: bool = False, at_once: bool = False,
    arguments: dict[str, Any] | None = None,
) -> None:  # fmt: skip
    arguments = arguments or {}
    if rulings and game.table.rules.has("effects_proposed"):
        rulings = _amended(game, rulings, arguments.get("play"))
    # All are checked before any is applied, so that no rule is blamed for what another has just done.
    for rule, effect in rulings:
        if why := _nonsense(game, effect, seat, arguments):
            raise RuleFault(rule.name, f"returned {type(effect).__name__} with {why}")
    if len(rulings) > 1:
        rulings.sort(key=lambda ruling: consequences.of(ruling[1]).place)
    game.depth += 1
    game.cascade += len(rulings)
    for rule, effect in rulings:
        _, carry_out, between_deals = consequences.of(effect)
        if game.dealing or between_deals:
            carry_out(game, effect, consequences.Cause(rule, seat, moving, at_once))
    game.depth -= 1


def _amended(game: "Mao", rulings: list[Ruling], play: object) -> list[Ruling]:
    proposals = tuple(Proposal(effect, rule.name, rule.tags) for rule, effect in rulings)
    amendments = ask(game, "effects_proposed", proposals=proposals, play=play)
    cancelled = {id(effect.proposal) for _, effect in amendments if isinstance(effect, Cancel)}
    kept = [
        ruling for ruling, proposal in zip(rulings, proposals, strict=True) if id(proposal) not in cancelled
    ]
    return kept + [amendment for amendment in amendments if not isinstance(amendment[1], Cancel)]


def _nonsense(game: "Mao", effect: Any, seat: int | None, arguments: dict[str, Any]) -> str | None:
    """What is wrong with an effect at this table. It never names a card: the host reads it."""
    seats = getattr(effect, "who", None) or ()
    if isinstance(effect, Say | Do):
        if effect.about is not None:
            seats = (*seats, effect.about)
    elif isinstance(effect, Swap):
        seats = (effect.seat, effect.other)
    elif isinstance(effect, Move):
        seats = tuple(place for place in (effect.source, effect.target) if isinstance(place, int))
    for named in seats:
        if not 0 <= named < len(game.chairs):
            return f"seat {named}, which does not exist"
    if isinstance(effect, Move):
        if effect.card is not None and effect.card not in piles.lying_in(game, effect.source):
            return "a card that is not in its source"
    elif isinstance(effect, Show):
        holders = consequences.whom(game, effect.who, seat)
        if any(card not in game.chairs[holder].hand for holder in holders for card in effect.cards):
            return "a card that the player does not hold"
    elif isinstance(effect, Renew):
        if effect.duty is not getattr(arguments.get("penalty"), "duty", None):
            return "another duty than the one of `penalty_given`"
    elif seat is None and isinstance(effect, StopPlay | Reward | ComeBack):
        return "no player to apply it to"
    return None
