"""Turns played by people who know every rule and make no mistake.

They read the game itself, hands and all, so this is for vetting and tests: a bot must not.
"""

from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from brelan import Action
from brelan.testing import PracticeTable
from brelan_mao._card import CARDS, Card
from brelan_mao._effects import Allow, Forbid
from brelan_mao._engine import piles, rulings
from brelan_mao._pictures import Duty, Play

if TYPE_CHECKING:
    from brelan_mao._engine.game import Mao

_MAX_LINE, _MAX_GESTURE = 280, 80
# Meeting a duty can raise another, but not for ever.
_ROUNDS_OF_DUTIES = 4


def play_a_turn(table: PracticeTable, random: Random) -> None:
    if table.game.pause is not None:
        table.host_act("end_point_of_order")
    for seat in table.game.table.turn.seats:
        table.act(seat, best_move(table.game, seat, random))
    meet_duties(table, random)


def best_move(game: "Mao", seat: int, random: Random) -> Action:
    """A card that no rule forbids, mostly from the longest suit, or else a draw."""
    hand = game.chairs[seat].hand
    lengths = Counter(name[-1] for name in hand)
    # The chance keeps two players from answering each other with the same cards for ever.
    for name in sorted(dict.fromkeys(hand), key=lambda name: random.random() * 2 - lengths[name[-1]]):
        if _is_allowed(game, seat, name):
            return {"type": "play", "card": name}
    return {"type": "draw"}


def _is_allowed(game: "Mao", seat: int, name: str) -> bool:
    under, called = game.piles.counted[-1], game.piles.called
    top = Card.of(under.rank, called) if called and under.rank else under
    play = Play(seat, piles.read(game, name)[0], CARDS[name], under, top, len(game.chairs[seat].hand) - 1)
    verdicts = rulings.ask(game, "play_judged", quiet=True, play=play)
    lifted = {tag for _, verdict in verdicts if isinstance(verdict, Allow) for tag in verdict.tags}
    return not any(isinstance(verdict, Forbid) and lifted.isdisjoint(rule.tags) for rule, verdict in verdicts)


def meet_duties(table: PracticeTable, random: Random) -> None:
    """Everyone says and does what they owe. What cannot be met is left to run out."""
    for _ in range(_ROUNDS_OF_DUTIES):
        game: Mao = table.game
        if not game.duties:
            return
        lines: list[tuple[int, bool, str]] = []
        for duty in sorted(game.duties, key=lambda duty: (duty.last, duty.seat, not duty.gesture)):
            words = _words(duty, game.options.language, random)
            longest = _MAX_GESTURE if duty.gesture else _MAX_LINE
            if (
                lines
                and lines[-1][:2] == (duty.seat, duty.gesture)
                and len(lines[-1][2] + words) < longest - 1
            ):
                words = f"{lines.pop()[2]}, {words}"
            lines.append((duty.seat, duty.gesture, words[:longest]))
        for seat, gesture, words in lines:
            table.act(seat, {"type": "do", "gesture": words} if gesture else {"type": "say", "text": words})
    if table.game.duties:
        table.wait(table.game.options.grace_seconds)


def _words(duty: Duty, language: str, random: Random) -> str:
    return (random.choice(duty.answers)[1] if duty.answers else duty.phrase)[language]
