"""The doors through which the table calls the game. Each ends by letting the table settle."""

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from attrs import define

import brelan_mao._hooks as hookspecs
import brelan_mao._inventing as inventing
import brelan_mao._views as views
from brelan import Action, Illegal, Offer, Rule, RuleSpec, Text
from brelan.cards import PACK
from brelan_mao._bots.thinking import BOTS
from brelan_mao._builder import drafts, files, plugin, preview
from brelan_mao._engine import (
    accusations,
    aftermath,
    deals,
    duties,
    hands,
    inventions,
    memories,
    moves,
    pauses,
    penalties,
    questions,
    rulings,
    speech,
    turns,
    votes,
)
from brelan_mao._engine.engine import Engine
from brelan_mao._options import MaoOptions
from brelan_mao._phrases import spellings
from brelan_mao._presets import PRESETS
from brelan_mao._state.parts import (
    Invention,
)
from brelan_mao._texts import LABELS, TEXTS

_DUE = "due"
_END = "end"
_ABSENT = "absent:"
_ROUNDING = 1e-6
_HAND = attrgetter("hand")
_SONG = Text("A song starts on the radio.", "Une chanson commence à la radio.")
_NOT_HELD = Text("You do not hold the card {card!r}.", "Vous n’avez pas la carte {card!r}.")
_NO_HAND = Text("You have no hand to play.", "Vous n’avez pas de main à jouer.")
_NOT_EARNED = Text("Only a player who has gone out may invent.", "Seul un joueur sorti peut inventer.")


@define
class Mao(Engine):
    """A shedding game whose rules are not told. The engine has the mechanisms, and plugins the rules.

    A rule never needs this class: its hooks get a `Scene`. A test reaches it as `PracticeTable("mao").game`.
    """

    title = Text("Mao", "Mao")
    blurb = Text("There are rules. You will not be told them.", "Il y a des règles. On ne vous les dira pas.")
    cover = ("?", "QH", "?")
    seats = (2, 12)
    texts = TEXTS
    labels = LABELS
    presets = PRESETS
    quick_preset = "beginner"
    hooks: ClassVar[ModuleType] = hookspecs
    bots = BOTS
    renderer = Path(__file__).parent / "web"
    rule_template = Path(__file__).parent / "template"
    hurried = {"turn_seconds": 0, "after_mao": "redeal", "invent_seconds": 0, "bots_invent": "never"}
    numbered_rule_prefix = "invention-"
    advisory_events = ("preview", "invention", "reveal")
    secret_rules = True
    out_of_turn = True
    drop_in = True
    version = 2  # see `MaoState.corrected`
    moved_jobs = {"brelan_mao._engine.drafts:vet": drafts.vet}

    # Playing

    def start(self) -> None:
        if self.options.minutes:
            self.table.clocks.set(_END, self.options.minutes * 60)
        deals.open_table(self)
        self._settle()

    def act(self, seat: int, action: Action) -> None:
        kind = action["type"]
        chair = self.chairs[seat]
        if chair.resting:
            turns.wake(self, seat)
        if self.expiries:
            memories.forget_expired(self)
        if kind in ("play", "draw", "say", "do"):
            self._move_and_speak(seat, action)
        elif kind == "accuse":
            accusations.accuse(self, seat, action["seat"], action["reason"], action["text"])
        elif kind == "vote":
            votes.cast(self, seat, action["guilty"])
        elif kind == "choose":
            views.choose(self, seat, action)
        elif kind == "penalise":
            inventions.penalise_by_hand(self, seat, action["seat"], action["text"])
        elif kind == "invent":
            inventing.submit(self, seat, action["rule"])
        elif kind == "preview":
            inventing.preview(self, seat, action["rule"])
        else:
            chair.browsing = True
        # The hold ends last, so that the action counts from when it was begun.
        chair.holds.follow(self.now, held=False)
        self._settle()

    def _move_and_speak(self, seat: int, action: Action) -> None:
        kind = action["type"]
        crossed = pauses.crossed_with(self, seat)
        self.calm = pauses.has_just_changed(self) or (crossed and self.pause is not None)
        # A resting player's move may wake them to a table that still waits for another.
        if kind in ("play", "draw") and not self.waiting:
            self.calm |= turns.is_just_late(self, seat)
            if kind == "draw":
                moves.draw(self, seat)
            elif (card := action["card"])[0] == "?":
                moves.play(self, seat, self.chairs[seat].hand[int(card[1:]) - 1])
            else:
                moves.play(self, seat, card)
        if self.changed_hands:
            hands.tell_rules(self)
        self.calm |= crossed
        if kind == "do":
            speech.do(self, seat, action["gesture"])
        else:
            speech.say(self, seat, action["text" if kind == "say" else "say"])

    def chat(self, seat: int, words: str) -> None:
        self.act(seat, {"type": "say", "text": words})

    def understand(self, seat: int, action: Action) -> Action | None:
        """A card may be sent by its name just as the hand is turned face down."""
        hand = self.chairs[seat].hand
        if action.get("type") == "play" and action.get("card") in hand:
            return action | {"card": views.hand_as_seen(self, seat)[hand.index(action["card"])]}
        return None

    def explain(self, seat: int, action: Action) -> Text | None:
        chair = self.chairs[seat]
        kind = action.get("type")
        card = action.get("card")
        if kind in ("play", "draw") and (chair.out or not chair.hand or not self.dealing):
            return _NO_HAND
        if kind in ("play", "draw") and self.waiting:
            return views.PLAY_WAITS
        if (
            kind == "play"
            and isinstance(card, str)
            and card not in (*chair.hand, *views.hand_as_seen(self, seat))
        ):
            return _NOT_HELD.format(card=card[:20])
        return _NOT_EARNED if kind == "invent" and not (chair.out and chair.inventions) else None

    def simple_move(self, seat: int) -> Action | None:
        chair = self.chairs[seat]
        if chair.out and chair.inventions and chair.decline:
            return {"type": "do", "gesture": chair.decline.en}
        may_move = seat in self.table.turn and self.pause is None and not self.waiting
        return {"type": "draw"} if may_move else None

    offers = views.offers
    public_view = views.public
    private_view = views.private

    def _settle(self, now: float | None = None) -> None:
        """After the effects: who is out, whether the deal is over, and which clocks run."""
        if self.depth:
            return
        self.calm = False
        self._catch_up()
        if self.dealing:
            if not all(map(_HAND, self.chairs)):
                deals.see_who_is_out(self, self.now if now is None else now)
            if self.options.maos and any(chair.score >= self.options.maos for chair in self.chairs):
                self.table.finish()
                return
            if deals.is_over(self):
                deals.end(self)
        if not self.dealing and deals.can_deal(self):
            deals.deal(self)
        if self.dealing:
            turns.reseat(self)
            if self.changed_hands:  # by a new deal, or as the turn began
                self._catch_up()
                turns.reseat(self)
            if self.passed_on:
                turns.hand_over_debts(self)
        if self.pause is None:
            turns.update_clock(self)
            self._set_next_due()
        self.cascade = 0

    def _catch_up(self) -> None:
        if self.changed_hands:
            hands.tell_rules(self)
        aftermath.catch_up(self)

    # Time

    def _set_next_due(self) -> None:
        """One timer serves every duty, alarm, question and emptied hand. No client is told of it."""
        times = questions.deadlines(self)
        if self.duties or self.alarms or self.options.referee == "players":
            times += [duties.deadline(self, duty) for duty in self.duties]
            times += [alarm.at for alarm in self.alarms]
            times += deals.out_times(self)
        due = min(filter(math.isfinite, times), default=None) if times else None
        if due != self.next_due:
            self.next_due = due
            if due is None:
                self.table.clocks.cancel(_DUE)
            else:
                self.table.clocks.set(_DUE, max(0, due - self.now))

    def timer(self, name: str) -> None:
        now = self.now + _ROUNDING
        memories.forget_expired(self)
        if name == _END:
            self.table.finish()
            return
        if name == _DUE:
            self.next_due = None
            penalties.miss_overdue(self, now)
            memories.ring_alarms(self, now)
            questions.close_overdue(self, now)
        elif name == votes.TIMER:
            votes.count(self)
        elif name == pauses.TIMER:
            pauses.resume(self)
        elif name.startswith(_ABSENT):
            self.table.give_up(int(name.removeprefix(_ABSENT)))
            return
        self._settle(now)

    def timed_out(self, seat: int) -> None:
        memories.forget_expired(self)
        turns.time_out(self, seat)
        self._settle()

    def start_vetting(self, draft: Invention, rule: object) -> None:
        inventing.start_vetting(self, draft, rule)

    def job_done(self, name: str, result: Any) -> None:
        inventing.vetted(self, int(name.removeprefix(inventing.JOB)), result)
        self._settle()

    def closing(self) -> None:
        self.pause = None
        self.vote = None
        self.reveal = inventing.reveal(self)
        self.table.emit("reveal", rules=self.reveal, names=[player.name for player in self.table.players])

    # Coming and going

    @classmethod
    def name_forms(cls, name: str) -> Iterable[str]:
        return spellings(name)

    def joined(self, seat: int) -> None:
        deals.sit_down(self, seat)
        self._settle()

    def away(self, seat: int) -> None:
        if self.options.absent_seconds:
            self.table.clocks.set(f"{_ABSENT}{seat}", self.options.absent_seconds)
        duties.set_aside(self, seat, dropped=self.table.players[seat].dropped)
        self.chairs[seat].holds.follow(self.now, held=False)
        self._leave(seat)

    def back(self, seat: int) -> None:
        self.table.clocks.cancel(f"{_ABSENT}{seat}")
        duties.take_up(self, seat)
        self._settle()

    def presence_changed(self, seat: int) -> None:
        player = self.table.players[seat]
        if self.corrected:
            self.chairs[seat].holds.follow(self.now, held=player.typing or player.dropped)
            self._settle()

    def gone(self, seat: int) -> None:
        self.table.clocks.cancel(f"{_ABSENT}{seat}")
        questions.excuse(self, seat)
        deals.clear_chair(self, seat)
        self._leave(seat)

    def _leave(self, seat: int) -> None:
        duties.lapse_untrue(self)
        if self.pause is not None and self.pause.seat == seat:
            pauses.resume(self)
        questions.excuse(self, seat)
        votes.excuse(self, seat)
        self._settle()

    # The host

    def host_offers(self) -> Sequence[Offer]:
        offers: list[Offer] = [{"type": "song"}]
        if self.dealing and (penalised := sorted({given.seat for given in self.given})):
            offers.append({"type": "take_back", "seat": penalised})
        return offers if self.pause is None else [*offers, {"type": "end_point_of_order"}]

    def host_act(self, action: Action) -> None:
        if action["type"] == "song":
            rulings.announce(self, "song", _SONG)
        elif action["type"] == "take_back":
            penalties.take_back(self, action["seat"])
        else:
            pauses.resume(self)
        self._settle()

    # House rules

    def rule_added(self, rule: Rule) -> None:
        self.rule_changes += 1
        memories.clear_after_gone_rules(self)
        rulings.react(self, "rule_started", None, only=rule.name)
        self._settle()

    def rule_removed(self, rule: Rule, failed: bool) -> None:
        if rule.spec.author is None:
            self.retired[rule.name] = rule.summary
        self.rule_changes += 1
        memories.clear_after_gone_rules(self)
        self._settle()

    @classmethod
    def parse_rule(cls, source: str) -> dict[str, Any]:
        return files.parse(source)

    @classmethod
    def build_rule(cls, data: dict[str, Any]) -> object:
        return plugin.build(data)

    @classmethod
    def vet_rule(cls, rule: RuleSpec, others: Sequence[RuleSpec], options: MaoOptions) -> None:
        if why := drafts.objection(rule, others, options, ()):
            raise Illegal(why)

    @classmethod
    def preview_rule(cls, draft: dict[str, Any]) -> dict[str, Any]:
        return preview.preview(draft)

    # Checking

    @classmethod
    def check_options(cls, options: MaoOptions) -> None:
        if options.deal is not None:
            deals.read_fixed(options.deal)

    @classmethod
    def migrate(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 2 only added fields, which have defaults."""
        return state

    def cards(self) -> Iterable[str]:
        places = [self.piles.stock, self.piles.discard, *self.piles.beside.values()]
        return [card for place in places + [chair.hand for chair in self.chairs] for card in place]

    def pack(self) -> Iterable[str]:
        return [*PACK * self.piles.packs, *self.piles.extras]

    def secrets(self, seat: int | None) -> Iterable[str]:
        return views.secrets(self, seat)
