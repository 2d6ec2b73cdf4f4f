"""What players owe.

A duty is open from `owe` until one of three ends takes it out of `game.duties`:

    met       its words were said, or its gesture made (`meet`)
    missed    its grace ran out, or a rule said so (`penalties.miss`); a rule may then `renew` it
    lapsed    it is no longer true, as when its player's hand has changed (`lapse_untrue`)

An open duty that has a `mover` holds the turn. Its grace waits while its player types. When they go away it
is `set_aside`: it stays open with its grace stopped, and the table plays on without it.
"""

import math
from collections.abc import Callable
from functools import lru_cache

from attrs import evolve

from brelan import Text
from brelan_mao._calls import CALLS
from brelan_mao._card import Card
from brelan_mao._effects import Do, Say
from brelan_mao._engine import excuses, renaming, rulings
from brelan_mao._facts import Duty, Penalty
from brelan_mao._phrases import Listen, as_spoken, find
from brelan_mao._state.game import MaoState

_MAX_OPEN = 512
_MOST_MISSES = 10
_TAP_SECONDS = 5
_PROMPT_SECONDS = 6
_PROMPT_SHARE = 0.3


def is_bound(game: MaoState, seat: int) -> bool:
    """Whether a player can owe anything."""
    chair = game.chairs[seat]
    player = game.table.players[seat]
    return game.dealing and not (chair.out or chair.resting or player.away or player.gone)


def owe(game: MaoState, rule: str, owed: Say | Do, seat: int, mover: int | None) -> None:
    if game.chain > 1 and game.corrected:  # or two rules that each answer a penalty would feed each other
        return
    duty = Duty(
        seat, owed.phrase, isinstance(owed, Do), rule, owed.also, owed.answers, owed.topic, owed.about,
        owed.holding, owed.last, owed.reason, owed.call, mover if owed.holds else None, game.moves, 0,
        game.now + game.options.grace_seconds, owed.free,
        since=game.now, card=card_laid(game, mover), for_penalty=game.chain > 0, cards=owed.cards,
    )  # fmt: skip
    rules = game.table.rules
    if rules.has("duty_raised") and rulings.ask(
        game, "duty_raised", duty=duty, tags=rulings.tags_of(game, rule)
    ):
        return
    _open(game, renaming.of_duty(game, duty) if rules.has("words_read") else duty)


def renew(game: MaoState, duty: Duty) -> None:
    if duty.misses < _MOST_MISSES:
        _open(game, evolve(duty, mover=None, due=game.now + game.options.grace_seconds, since=game.now))


def card_laid(game: MaoState, mover: int | None) -> Card | None:
    """The card that the rules are reacting to, if this player's move was a play."""
    play = None if mover is None else game.chairs[mover].play
    return None if play is None else play.printed


def _open(game: MaoState, duty: Duty) -> None:
    if not (is_bound(game, duty.seat) and _is_true(game, duty)) or len(game.duties) >= _MAX_OPEN:
        return
    if duty.mover is None:
        # What is owed outside a move is owed once, or penalties that oblige the others would snowball.
        same = (duty.seat, duty.rule, duty.phrase, None)
        game.duties = [old for old in game.duties if (old.seat, old.rule, old.phrase, old.mover) != same]
    game.duties.append(duty)


def _is_true(game: MaoState, duty: Duty) -> bool:
    return (
        (is_bound(game, duty.seat) or _awaits_return(game, duty))
        and (duty.holding is None or duty.holding == len(game.chairs[duty.seat].hand))
        and (duty.about is None or is_bound(game, duty.about))
    )


def _awaits_return(game: MaoState, duty: Duty) -> bool:
    player = game.table.players[duty.seat]
    return duty.set_aside and player.away and not player.gone


def lapse(game: MaoState, ends: Callable[[Duty], bool]) -> None:
    """These duties end unmet, at no cost. Their words may already be on their way."""
    kept = []
    for duty in game.duties:
        if ends(duty):
            excuses.for_duty(game, duty)
        else:
            kept.append(duty)
    game.duties = kept


def lapse_untrue(game: MaoState) -> None:
    lapse(game, lambda duty: not _is_true(game, duty))


# Time


def holds_turn(duty: Duty) -> bool:
    return duty.mover is not None and not duty.set_aside


def deadline(game: MaoState, duty: Duty) -> float:
    """When a duty will be missed, if its player goes on as they are."""
    return math.inf if _awaits_return(game, duty) else duty.due + game.extension(duty.seat, duty.since)


def hasten(game: MaoState) -> None:
    """Where the turn is shown, play goes on over a duty. Its call must come before its card is forgotten."""
    options = game.options
    if not (options.show_turn and options.referee == "server" and game.corrected):
        return
    fair = max(_PROMPT_SECONDS, _PROMPT_SHARE * options.grace_seconds)
    for place, duty in enumerate(game.duties):
        if holds_turn(duty) and duty.move < game.moves:
            # A last second, for words that crossed with the move.
            soon = max(duty.since + fair, game.now + 1 - game.held(duty.seat, duty.since))
            game.duties[place] = evolve(duty, due=min(duty.due, soon))


def set_aside(game: MaoState, seat: int, *, dropped: bool) -> None:
    """A player goes away with the time that they had left, or with a whole grace if their link dropped."""
    game.chairs[seat].left_at = game.now
    least = game.now + game.options.grace_seconds * dropped

    def kept(duty: Duty) -> Duty:
        return evolve(duty, due=max(least, duty.due + game.held(seat, duty.since)), set_aside=True)

    if game.corrected:
        _revise(game, seat, kept)


def take_up(game: MaoState, seat: int) -> None:
    """A player is back, and their grace runs again."""
    absence = game.now - game.chairs[seat].left_at
    _revise(game, seat, lambda duty: evolve(duty, due=duty.due + absence, since=game.now))


def _revise(game: MaoState, seat: int, change: Callable[[Duty], Duty]) -> None:
    """A point of order knows the duties from before it by their value, so its list changes too."""
    game.duties = [change(duty) if duty.seat == seat else duty for duty in game.duties]
    if (pause := game.pause) is not None:
        pause.waiting = [change(duty) if duty.seat == seat else duty for duty in pause.waiting]


# Meeting and missing


@lru_cache(maxsize=1024)
def _wordings(phrase: Text, also: tuple[Text, ...], answers: tuple[tuple[str, Text], ...]) -> Listen:
    return Listen(*(answer for _, answer in answers), phrase, *also)


def wordings(duty: Duty) -> Listen:
    """Every way of meeting a duty, its answers first."""
    return _wordings(duty.phrase, duty.also, duty.answers)


def meet(game: MaoState, duty: Duty, wording: int | str) -> bool:
    """By one of its `wordings`, or by a player's own words. False if it has ended since the line was read."""
    if duty not in game.duties:
        return False
    game.duties.remove(duty)
    if game.corrected and duty.since < game.now:
        # A key that speaks at once leaves no time to signal, and its player may have more to say.
        game.chairs[duty.seat].holds.count_back(game.now, _TAP_SECONDS)
    if isinstance(wording, str):
        answer: str | None = wording
    else:
        answer = duty.answers[wording][0] if wording < len(duty.answers) else None
    rulings.react(game, "duty_met", duty.seat, duty=duty, answer=answer)
    return True


def _unit(words: str) -> tuple[str, int]:
    """What some words repeat, and how many times."""
    each = words.split()
    size = next((n for n in range(1, len(each)) if each[:n] * (len(each) // n) == each), len(each))
    return " ".join(each[:size]), len(each) // max(size, 1)


def meet_in_part(game: MaoState, duty: Duty, gesture: str) -> bool:
    """A gesture that is owed several times over may be made one at a time. The rest of it stays owed."""
    times = _unit(duty.phrase.en)[1]
    lines = [(_unit(wording.en), _unit(wording["fr"])) for wording in (duty.phrase, *duty.also)]
    if times < 2 or duty.answers or any(count != times for pair in lines for _, count in pair):
        return False
    units = [Text(en, fr) for (en, _), (fr, _) in lines]
    made = len(find(gesture, (Listen(*units),), "both")[0])
    if made >= times:
        return meet(game, duty, 0)
    if made:
        phrase, *also = (Text(*(" ".join([line] * (times - made)) for line in (u.en, u.fr))) for u in units)
        rest = evolve(duty, phrase=phrase, also=tuple(also))
        game.duties[game.duties.index(duty)] = rest
        game.chairs[duty.seat].holds.count_back(game.now, _TAP_SECONDS)
    return made > 0


def in_language(game: MaoState, phrase: Text) -> Text:
    """A phrase as the table would accept it, whatever language its reader has."""
    language = game.options.language
    return (
        as_spoken(phrase.en, phrase.fr)
        if language == "both"
        else as_spoken(phrase[language], phrase[language])
    )


def spoken(game: MaoState, duty: Duty) -> Text:
    return as_spoken(duty.phrase.en, duty.phrase.fr) if duty.gesture else in_language(game, duty.phrase)


def reason_for(duty: Duty) -> str:
    return duty.reason or ("forgot-to-do" if duty.gesture else "forgot-to-say")


def penalty_for(game: MaoState, duty: Duty) -> Penalty:
    reason = reason_for(duty)
    words, usual = CALLS.get(reason) or CALLS["forgot-to-do" if duty.gesture else "forgot-to-say"]
    cards = usual if duty.cards is None else duty.cards
    call = duty.call or words.format(phrase=spoken(game, duty))
    return Penalty(duty.seat, reason, call, cards, duty.rule, evolve(duty, misses=duty.misses + 1), duty.card)
