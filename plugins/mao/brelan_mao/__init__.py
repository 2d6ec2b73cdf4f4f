"""Mao, and all that one of its rules needs to import. docs/mao-hooks.md is the reference.

The package, from the bottom up. Each line imports only the lines above it:

    _card, _facts, _effects/, _verdicts, ...      the values that rules are given and return
    _state/                                       the saved fields
    _scene, _hooks                                what a rule sees, and when it is asked
    _engine/                                      the mechanisms, which name no rule
    _builder/                                     rules made of data, and their vetting
    _bots/, _inventing, _views                    what needs both the engine and the builder
    _game                                         `Mao`, which the table calls
    rules/                                        the bundled rules, which import only this module

To add an effect:

1. Write its class in the file of `_effects/` that fits. Add it to the `Effect` union and to `__all__` in
   `_effects/__init__.py`, and export it here.
2. In `_engine/applying.py`, write the function that applies it and give it its place in `_IN_ORDER`. It does
   nothing between deals, unless you list it in `_BETWEEN_DEALS`. What it must not be given (a card that is
   not there) goes in `_mistake_in`, in `_engine/engine.py`.
3. If it emits a new event, give that a sentence in `_texts.py` and a row in docs/mao-protocol.md. If the
   table tells everyone of it, list it in `_SHOWN` in `_bots/shadow_table.py`, or bots will apply it twice.
4. Give it a row in docs/mao-hooks.md, whose rows follow `_IN_ORDER`, and a test in tests/mao/test_effects.py.
5. To let rule files use it, add a word (below). Last, run `python -m tests.release.surface`.

To add a word to `then`:

1. Write its `Word` in the file of `_builder/` that fits:

       speech_outcomes.py      `who` says or does something
       card_outcomes.py        `who` chooses, moves or shows cards (and trading.py)
       personal_outcomes.py    anything else that happens to `who`
       amending_outcomes.py    it changes what other rules do
       following_outcomes.py   it changes what may be laid, or what a card counts as
       outcomes.py             anything else that happens to the game

2. In `outcomes.py`, list it in `TAGS` if `suspend` should silence it as a phrase, a change of order or a move
   of cards, and in `REMEMBERING` if it calls `Moment.keep`, or a new deal will not wipe what it kept. For
   `causes`, `cancel` and `twice` to know its effect, list that in `EFFECT_KINDS`, in `outcome_parts.py`.
3. Give it a heading in `groups.py`, a row in docs/mao-rule-words.md, and a rule in
   tests/mao/builder/house_rules.toml, which the soak plays and a leader must obey.
4. Run `python -m tests.mao.builder.published`, and only then `python -m tests.release.surface`, which reads
   the schema that the first writes.

A word of `if` goes in one of `_builder/*conditions.py`, and needs steps 3 and 4.
"""

from brelan import Text, hookimpl
from brelan_mao._card import ACE, JACK, KING, QUEEN, SUIT_NAMES, Card
from brelan_mao._effects import (
    Again,
    Alarm,
    Announce,
    AsIfPlayed,
    Become,
    Cancel,
    Choose,
    ComeBack,
    Debt,
    Do,
    Effect,
    EndTurn,
    Follow,
    GiveTurn,
    GoOut,
    Hide,
    Hurry,
    Miss,
    Move,
    NewCard,
    Peek,
    Penalise,
    Poll,
    Proposal,
    Remember,
    Renew,
    Reshuffle,
    ResumePlay,
    Reverse,
    Reward,
    Rotate,
    Say,
    Score,
    Show,
    ShowDie,
    SitOut,
    Skip,
    StopPlay,
    Suspend,
    Swap,
    Take,
)
from brelan_mao._facts import (
    Accusation,
    Choice,
    Draw,
    Duty,
    Gesture,
    Happening,
    Heard,
    Penalty,
    Play,
    Speech,
    Tally,
)
from brelan_mao._game import Mao
from brelan_mao._hooks import Effects, Memory, Verdict
from brelan_mao._options import MaoOptions
from brelan_mao._phrases import Listen
from brelan_mao._scene import Scene
from brelan_mao._verdicts import AddCards, Allow, CountAs, Fine, Forbid, Pardon, Rename, Reword

__all__ = [
    "ACE",
    "JACK",
    "KING",
    "QUEEN",
    "SUIT_NAMES",
    "Accusation",
    "AddCards",
    "Again",
    "Alarm",
    "Allow",
    "Announce",
    "AsIfPlayed",
    "Become",
    "Cancel",
    "Card",
    "Choice",
    "Choose",
    "ComeBack",
    "CountAs",
    "Debt",
    "Do",
    "Draw",
    "Duty",
    "Effect",
    "Effects",
    "EndTurn",
    "Fine",
    "Follow",
    "Forbid",
    "Gesture",
    "GiveTurn",
    "GoOut",
    "Happening",
    "Heard",
    "Hide",
    "Hurry",
    "Listen",
    "Mao",
    "MaoOptions",
    "Memory",
    "Miss",
    "Move",
    "NewCard",
    "Pardon",
    "Peek",
    "Penalise",
    "Penalty",
    "Play",
    "Poll",
    "Proposal",
    "Remember",
    "Rename",
    "Renew",
    "Reshuffle",
    "ResumePlay",
    "Reverse",
    "Reward",
    "Reword",
    "Rotate",
    "Say",
    "Scene",
    "Score",
    "Show",
    "ShowDie",
    "SitOut",
    "Skip",
    "Speech",
    "StopPlay",
    "Suspend",
    "Swap",
    "Take",
    "Tally",
    "Text",
    "Verdict",
    "hookimpl",
]
