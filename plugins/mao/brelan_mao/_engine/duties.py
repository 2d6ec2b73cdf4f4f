"""What players owe: raising a duty, meeting it, missing it, and its lapsing."""

from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import evolve

from brelan import Text
from brelan_mao._calls import CALLS
from brelan_mao._effects import Do, Say
from brelan_mao._engine import penalties, rulings, turns
from brelan_mao._phrases import Listen
from brelan_mao._pictures import Duty, Penalty

if TYPE_CHECKING:
    from brelan_mao._engine.game import Mao

_MAX_OPEN = 512


def owe(game: "Mao", rule: str, owed: Say | Do, seat: int, mover: int | None) -> None:
    duty = Duty(
        seat, owed.phrase, isinstance(owed, Do), rule, owed.also, owed.answers, owed.topic, owed.about,
        owed.holding, owed.last, owed.reason, owed.call, mover if owed.holds else None, game.moves, 0,
        game.now + game.options.grace_seconds,
    )  # fmt: skip
    _open(game, duty)


def renew(game: "Mao", duty: Duty) -> None:
    _open(game, evolve(duty, mover=None, due=game.now + game.options.grace_seconds))


def _open(game: "Mao", duty: Duty) -> None:
    if not _is_true(game, duty) or len(game.duties) >= _MAX_OPEN:
        return
    if duty.mover is None:
        # What is owed outside a move is owed once, or penalties that oblige the others would snowball.
        same = (duty.seat, duty.rule, duty.phrase, None)
        game.duties = [old for old in game.duties if (old.seat, old.rule, old.phrase, old.mover) != same]
    game.duties.append(duty)


def _is_true(game: "Mao", duty: Duty) -> bool:
    return (
        turns.is_bound(game, duty.seat)
        and (duty.holding is None or duty.holding == len(game.chairs[duty.seat].hand))
        and (duty.about is None or turns.is_bound(game, duty.about))
    )


def lapse_untrue(game: "Mao") -> None:
    game.duties = [duty for duty in game.duties if _is_true(game, duty)]


@lru_cache(maxsize=1024)
def _ear(phrase: Text, also: tuple[Text, ...], answers: tuple[tuple[str, Text], ...]) -> Listen:
    return Listen(*(answer for _, answer in answers), phrase, *also)


def ear(duty: Duty) -> Listen:
    """Every way of meeting a duty, its answers first."""
    return _ear(duty.phrase, duty.also, duty.answers)


def meet(game: "Mao", duty: Duty, wording: int) -> bool:
    """False if the duty has ended since the line was read."""
    if duty not in game.duties:
        return False
    game.duties.remove(duty)
    answer = duty.answers[wording][0] if wording < len(duty.answers) else None
    rulings.react(game, "duty_met", duty.seat, duty=duty, answer=answer)
    return True


def in_language(game: "Mao", phrase: Text) -> Text:
    """A phrase as the table would accept it, whatever language its reader has."""
    language = game.options.language
    return phrase if language == "both" else Text(phrase[language], phrase[language])


def spoken(game: "Mao", duty: Duty) -> Text:
    return duty.phrase if duty.gesture else in_language(game, duty.phrase)


def reason_for(duty: Duty) -> str:
    return duty.reason or ("forgot-to-do" if duty.gesture else "forgot-to-say")


def penalty_for(game: "Mao", duty: Duty) -> Penalty:
    reason = reason_for(duty)
    words, cards = CALLS.get(reason) or CALLS["forgot-to-do" if duty.gesture else "forgot-to-say"]
    call = duty.call or words.format(phrase=spoken(game, duty))
    return Penalty(duty.seat, reason, call, cards, duty.rule, evolve(duty, misses=duty.misses + 1))


def miss(game: "Mao", duty: Duty) -> None:
    if duty in game.duties and not game.calm:
        game.duties.remove(duty)
        penalties.fault(game, penalty_for(game, duty))


def miss_overdue(game: "Mao", now: float) -> None:
    """What comes last is missed last: by then a penalty card may have made it untrue."""
    for duty in sorted((duty for duty in game.duties if duty.due <= now), key=lambda duty: duty.last):
        miss(game, duty)
