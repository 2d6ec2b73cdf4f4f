"""A bot's own copy of the game, played from its seat's events under the rules that it knows.

The copy runs on the real engine, so any rule that works at a table works here. It has the players as its
referees: whatever was seen to happen stands, and what the known rules find wrong with it is only noted.
Every card that the bot cannot see is a joker: see `unseen.py`.
"""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import attrs
from attrs import Factory, define

from brelan import Game, Player, RuleFault, RuleSpec, Table, Text, open_rules
from brelan_mao._bots.shadow_table import KnownRules, ShadowTable, ShadowTurn
from brelan_mao._bots.unseen import UNSEEN, Doubts, note_guess
from brelan_mao._card import CARDS, JOKER, Card
from brelan_mao._engine import (
    aftermath,
    duties,
    hands,
    judging,
    memories,
    moves,
    penalties,
    piles,
    questions,
    rulings,
    turns,
)
from brelan_mao._engine.engine import Engine
from brelan_mao._facts import Draw, Duty, Penalty, Play
from brelan_mao._options import MaoOptions
from brelan_mao._phrases import find
from brelan_mao._state.game import CALM_SECONDS
from brelan_mao._state.parts import Chair, Piles

_STOCK = 64
_MISSED_WITHIN = 1


@define
class _ShadowGame(Engine):
    def as_cards(self, names: Iterable[str]) -> tuple[Card, ...]:
        return tuple(UNSEEN if name == JOKER else CARDS[name] for name in names)

    def playable(self, seat: int) -> tuple[Card, ...]:
        if JOKER in self.chairs[seat].hand:
            note_guess()
        return super().playable(seat)


@define
class Shadow:
    seat: int
    game: Engine = Factory(_ShadowGame)
    turn: ShadowTurn = Factory(ShadowTurn)
    players: list[Player] = Factory(list)
    counts: list[int] = Factory(list)
    hand: list[str] = Factory(list)
    known: dict[str, tuple[RuleSpec, dict[str, Any]]] = Factory(dict)
    """Each known rule, with what it remembers."""
    failed: list[RuleSpec] = Factory(list)
    """The rules that cannot be followed from this seat."""
    referee: str = "server"
    """The real table's."""
    turn_jumped: bool = False
    """Whether a known rule has moved the turn with no move."""
    doubts: Doubts = Factory(Doubts)
    changed_hands: dict[int, list[str]] = Factory(dict)
    """As the game's own, but from the events: the copy does not move the cards that rules move."""

    @property
    def table(self) -> ShadowTable:
        return cast(ShadowTable, self.game.table)

    @property
    def specs(self) -> list[RuleSpec]:
        """The rules that it follows now."""
        return [spec for spec, _ in self.known.values()]

    def wake(self, specs: Sequence[RuleSpec], options: dict[str, Any], now: float) -> None:
        """Take up the rules and options of the moment. Neither is pickled with the rest."""
        game = self.game
        before = self.known
        self.referee = options["referee"]
        specs = [spec for spec in specs if spec not in self.failed]
        if hasattr(game, "table") and self.table.made_for == (specs, options):
            self.table.now = now
            self.table.rules.withheld = []
            return
        rules = KnownRules(open_rules("mao", specs))
        self.known = {}
        seen: dict[str, Any] = options | {"referee": "players"}
        base: Game[MaoOptions] = game
        base.table = cast(Table, ShadowTable(rules, self.turn, self.players, now, (specs, options)))
        base.options = MaoOptions(**seen)
        fresh = []
        for rule in rules:
            old, memory = before.get(rule.name, (None, {}))
            if old is not None and (old.params, old.data) == (rule.spec.params, rule.spec.data):
                rule.memory = memory
            else:
                fresh.append(rule.name)
            self.known[rule.name] = rule.spec, rule.memory
        if before.keys() - self.known.keys():
            pause = game.pause
            game.pause = None
            memories.clear_after_gone_rules(game)
            game.pause = pause
        for name in fresh if game.dealing else ():
            with self.following():
                rulings.react(game, "rule_started", None, only=name)

    @contextmanager
    def following(self) -> Iterator[Engine]:
        """Run the engine. A rule that chokes on the jokers is from then on learnt, like an unknown one."""
        game = self.game
        game.depth = game.cascade = game.chain = 0
        game.piles.stock = [JOKER] * _STOCK
        self.table.guessed = False
        faults = list(game.faults)
        if game.expiries:
            memories.forget_expired(game)
        try:
            yield game
            self.turn_jumped |= aftermath.catch_up(game)
        except RuleFault as fault:
            self.failed.append(self.known[fault.rule][0])
            self._wake_like(self)
        for rule, hook in self.table.rules.guessing:
            self.doubts.note(game, rule, hook)
        self.table.rules.guessing = []
        if self.table.guessed or self.table.now - game.pause_edge < CALM_SECONDS:
            game.faults = [fault for fault in game.faults if fault in faults]
        game.piles.stock = []
        del game.piles.discard[: -piles.KEPT_ON_DISCARD]

    def copy(self) -> "Shadow":
        """Another, on which to try a move."""
        twin: Shadow = pickle.loads(pickle.dumps(self))
        twin._wake_like(self)
        return twin

    def _wake_like(self, other: "Shadow") -> None:
        options = attrs.asdict(other.game.options) | {"referee": other.referee}
        self.wake(other.specs, options, other.table.now)

    def tell(self, happening: str, hook: str, seat: int) -> None:
        """A player has sat down, or gone out."""
        with self.following() as game:
            game.note(happening, seat)
            rulings.react(game, hook, seat, seat=seat)

    def tell_of_hands(self) -> None:
        """Call it where the table does: after a move or a penalty, and before any words."""
        if self.changed_hands and self.game.pause is None:
            with self.following() as game:
                game.changed_hands = self.changed_hands
                self.changed_hands = {}
                hands.tell_rules(game)

    # Players and cards, as the table shows them

    def seat_up_to(self, seat: int) -> None:
        for _ in range(len(self.players), seat + 1):
            self.players.append(Player(""))
            self.game.chairs.append(Chair())
            self.counts.append(0)

    def reseat(self, *, midway: bool = False) -> None:
        """Bring the hands, the order of play and what is owed into line with what was seen.

        `midway` through an exchange of cards nothing lapses, since a hand may come back to its size.
        """
        game = self.game
        for seat, (chair, count) in enumerate(zip(game.chairs, self.counts, strict=True)):
            known = self.hand[:count] if seat == self.seat else []
            chair.hand = known + [JOKER] * (count - len(known))
        game.seated = tuple(seat for seat, player in enumerate(self.players) if not player.gone)
        game.waiting = turns.lacks_players(game)
        self.turn.order = tuple(turns.in_play(game)) if game.dealing else ()
        if game.duties and not midway:
            duties.lapse_untrue(game)
        if game.passed_on:
            turns.hand_over_debts(game)

    def suppose(self, holder: int, direction: int) -> None:
        """Put the turn where the bot believes it to be. The cards that are owed go with it."""
        turn = self.turn
        chairs = self.game.chairs
        if turn.seats and holder not in turn and turn.seats[0] in turn.order and not chairs[holder].debts:
            chairs[holder].debts = chairs[turn.seats[0]].debts
            chairs[turn.seats[0]].debts = {}
        turn.seats = (holder,)
        turn.last = holder
        turn.direction = direction

    def deal(self, dealer: int, top: str, first: bool) -> None:
        with self.following() as game:
            game.dealing = True
            game.dealer = dealer
            game.piles = Piles()
            game.offered_again = None
            self.turn.direction = 1
            for chair in game.chairs:
                chair.out = False
                chair.debts = {}
                chair.play = None
                chair.skips = 0
                chair.received = []
            self.reseat()
            piles.lay(game, top)
            game.note("deal", dealer, CARDS[top])
            self.turn.give(dealer)
            if first:
                rulings.react(game, "rule_started", None)
            rulings.react(game, "cards_dealt", dealer)
            turns.advance(game)

    def end_deal(self) -> None:
        game = self.game
        game.dealing = False
        game.last_move = None
        game.hurry = None
        game.duties = []
        game.faults = []
        game.suspensions = []
        game.passed_on = {}
        game.skips = 0
        questions.withdraw(game, lambda rule: True)

    # Moves

    def as_laid(self, seat: int, name: str) -> Play:
        card = CARDS[name]
        with self.following() as game:
            card = piles.read(game, name).judged
        return judging.as_play(self.game, seat, name, card)

    def objections(self, move: Play | Draw) -> list[str]:
        """The reasons for which the known rules would refuse a move."""
        deserved: list[Penalty] = []
        with self.following() as game:
            deserved = judging.judge(game, move).deserved
        return [penalty.reason for penalty in deserved]

    def as_drawn(self, seat: int) -> Draw:
        return judging.as_draw(self.game, seat)

    def end_refused_turn(self, seat: int, card: Card | None) -> None:
        with self.following() as game:
            game.moves += 1
            game.last_move = game.note("refused", seat, card)
            game.chairs[seat].debts = {}
            turns.move_on(game, seat)

    def lift(self) -> None:
        cards = self.game.piles
        cards.discard = [JOKER, *cards.discard]
        piles.lift(self.game)

    def give_back(self, seat: int, reason: str) -> None:
        """An accusation has sent the top card back to its player."""
        with self.following() as game:
            move = game.piles.top_move
            fault = next((each for each in game.faults if each.laid and each.move == move), None)
            if fault is not None and len(game.piles.discard) > 1:
                moves.give_back(game, fault, reason)
                return
            self.lift()
            game.duties = [duty for duty in game.duties if (duty.mover, duty.move) != (seat, move)]

    def choose(self, words: str, answer: str) -> None:
        """The bot's own private choice. It cannot follow the others'."""
        with self.following() as game:
            for question in game.chairs[self.seat].questions:
                keys = [key for key, option in question.options if option.en == answer]
                if question.words.en == words and keys:
                    questions.answer(game, self.seat, question, keys[0])
                    break

    def close_poll(self, words: str, yes: int, no: int) -> None:
        with self.following() as game:
            if poll := next((poll for poll in game.polls if poll.words.en == words), None):
                poll.yes = yes
                poll.no = no
                questions.close(game, poll)

    # Penalties

    def penalise(self, seat: int, reason: str, phrase: str | None, call: str, cards: int) -> bool:
        """Whether the known rules account for a penalty. It is then no longer there to be called."""
        penalty = self._noted(seat, reason, phrase) or self._missed(seat, reason, phrase)
        with self.following() as game:
            told = penalty or penalties.penalty_for(seat, reason, "", Text(call), cards)
            game.note("penalty", seat, words=told.reason)
            penalties.tell_rules(game, told)
        return penalty is not None

    def forgive(self, seat: int, reason: str) -> None:
        """What the known rules took for a fault may have been right under another."""
        game = self.game
        game.faults = [f for f in game.faults if (f.seat, f.penalties[0].reason) != (seat, reason)]

    def _noted(self, seat: int, reason: str, phrase: str | None) -> Penalty | None:
        game = self.game
        for fault in reversed(game.faults):
            for penalty in fault.penalties if fault.seat == seat and game.now <= fault.until else ():
                if reason in (penalty.reason, "other") and _is_about(penalty.duty, phrase):
                    game.faults.remove(fault)
                    return penalty
        return None

    def _missed(self, seat: int, reason: str, phrase: str | None) -> Penalty | None:
        game = self.game
        for duty in sorted(game.duties, key=lambda duty: (duty.due, duty.last)):
            vaguely = reason == "other" and duty.due <= game.now + _MISSED_WITHIN
            if duty.seat == seat and (_is_about(duty, phrase) if phrase else vaguely):
                game.duties.remove(duty)
                return duties.penalty_for(game, duty)
        return None

    def ring_alarms(self) -> None:
        if self.game.alarms and self.game.pause is None:
            with self.following() as game:
                memories.ring_alarms(game, game.now)

    def pass_time(self) -> None:
        game = self.game
        for chair in game.chairs:
            if chair.questions:
                chair.questions = [each for each in chair.questions if each.until + _MISSED_WITHIN > game.now]
        if (game.duties or game.alarms) and game.pause is None:
            with self.following():
                penalties.miss_overdue(game, game.now)
                memories.ring_alarms(game, game.now)


def _is_about(duty: Duty | None, phrase: str | None) -> bool:
    return phrase is None or (duty is not None and find(phrase, (duties.wordings(duty),), "both")[1] == ())
