"""The course of a game: bidding, the chien and the call, the tricks, the score, and the next deal."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from attrs import Factory, define

from brelan import Action, Game, Illegal, Offer, Rule, Text, View
from brelan_tarot import _help, _hooks, _house_rules, _prompts, _scoring, _views
from brelan_tarot._bots import BOTS
from brelan_tarot._cards import CHIEN_SIZE, HAND_SIZE, ORDER, PACK, in_order
from brelan_tarot._deal import DealState, Declared, Trick
from brelan_tarot._effects import Declaration
from brelan_tarot._legal import playable
from brelan_tarot._options import PRESETS, RULE_TITLES, FixedDeal, TarotOptions, read_deal
from brelan_tarot._refusals import why_not
from brelan_tarot._ruleset import PASS
from brelan_tarot._words import ALL_PASSED, LABELS, RULE_FAILED, TEXTS, WRONG_SEATS

_PAUSE = "pause"
# The sheet is in every view, so a table that plays for days must not let it grow.
_SHEET_ROWS = 30
_SHEET_COLUMNS = ("taker", "partner", "contract", "made", "value", "scores")


@define
class Tarot(Game[TarotOptions]):
    """French Tarot, for 3, 4 or 5 players.

    A house rule does not need this class. Tests play it through `brelan.testing.PracticeTable("tarot")`.
    """

    title = Text("French Tarot", "Tarot")
    blurb = _help.BLURB
    cover = _help.COVER
    how_to_play = _help.HOW_TO_PLAY
    seats = (3, 5)
    texts = TEXTS
    labels = LABELS | RULE_TITLES
    presets = PRESETS
    hooks: ClassVar[ModuleType] = _hooks
    bots = BOTS
    renderer = Path(__file__).parent / "web"
    rule_template = Path(__file__).parent / "template"
    rules_wait = True
    hurried = {"pause_seconds": 0, "deals": 1_000_000}

    phase: str = "bidding"
    deal: DealState = Factory(DealState)
    number: int = 1
    """Of the deal in hand. One that is void leaves its number to the next."""
    misdeals: int = 0
    scores: list[int] = Factory(list)
    sheet: list[dict[str, Any]] = Factory(list)
    result: dict[str, Any] | None = None
    winners: list[int] | None = None

    @classmethod
    def check_options(cls, options: TarotOptions) -> None:
        if options.deal is not None:
            read_deal(options.deal)

    def start(self) -> None:
        players = len(self.table.seats)
        self.scores = [0] * players
        cards = self._shuffled(0) if self.options.deal is None else read_deal(self.options.deal)
        if len(cards.hands) != players:
            raise Illegal(WRONG_SEATS.format(hands=len(cards.hands), seated=players))
        self._deal(cards)

    def act(self, seat: int, action: Action) -> None:
        if action["type"] == "play":
            self._play(seat, action["card"])
        elif self.phase == "play":
            self._declare(seat, action["type"], action.get("cards", []))
        elif self.phase == "bidding":
            self._bid(seat, action["contract"])
        elif self.phase == "call":
            self._call(seat, action["card"])
        elif self.phase == "discard":
            self._discard(seat, action["cards"])
        else:
            self._answer(seat, action["announce"])

    # Dealing and bidding

    def _shuffled(self, first: int) -> FixedDeal:
        pack, players = list(PACK), len(self.scores)
        self.table.random.shuffle(pack)
        size = HAND_SIZE[players]
        hands = [pack[seat * size : (seat + 1) * size] for seat in range(players)]
        return FixedDeal(hands, pack[-CHIEN_SIZE[players] :], first)

    def _deal(self, cards: FixedDeal) -> None:
        table, players = self.table, len(cards.hands)
        table.rules.bind()
        self.phase = "bidding"
        self.deal = deal = DealState(
            _house_rules.ruleset(table.rules, players),
            rules=[rule.name for rule in table.rules],
            dealer=(cards.first - 1) % players,
            hands=[in_order(hand) for hand in cards.hands],
            aside=in_order(cards.chien),
            bids=[None] * players,
            leader=cards.first,
            won=[0] * players,
        )
        table.emit("new_deal", deal=self.number, of=max(self.number, self.options.deals), dealer=deal.dealer)
        for seat, hand in enumerate(deal.hands):
            table.emit("dealt", to=seat, seat=seat, cards=hand)
        if (misdeal := _house_rules.misdeal(table.rules, deal, self.misdeals)) is None:
            self.misdeals = 0
            table.turn.give(cards.first)
            return
        seat, redeal = misdeal
        self.misdeals += 1
        deal.shown = deal.hands[seat].copy() if redeal.show else []
        self._void("misdeal", redeal.why, **({"seat": seat, "cards": deal.shown} if redeal.show else {}))
        self._pause()

    def _void(self, reason: str, why: Text, **shown: object) -> None:
        self.phase = "redeal"
        self.table.emit("redeal", to=None, reason=reason, why=why, **shown)

    def _bid(self, seat: int, name: str) -> None:
        deal, table = self.deal, self.table
        deal.bids[seat], label = name, LABELS[PASS]
        if name != PASS:
            deal.taker, deal.contract = seat, deal.ruleset.contract(name)
            label = deal.contract.label
        table.emit("bid", seat=seat, contract=name, label=label)
        if seat != deal.dealer:
            table.turn.advance()
        elif deal.contract is None:
            self._void("passed", ALL_PASSED)
            self._pause()
        else:
            won = deal.contract
            table.emit("taken", seat=deal.taker, contract=won.name, label=won.label, chien=won.chien)
            chien = ["chien"] if won.chien == "taken" else []
            call = ["call"] if len(deal.hands) == 5 else []
            deal.agenda = [*(call + chien if deal.ruleset.call_first else chien + call), "announce"]
            self.result = None
            self._prepare()

    # Between the bidding and the first card

    def _prepare(self) -> None:
        deal = self.deal
        self.phase = deal.agenda.pop(0)
        if self.phase == "chien":
            deal.turned = deal.aside.copy()
            self.table.emit("chien", cards=deal.turned)
            if deal.called in deal.turned:
                self._show_teams()
            self._pause()
        elif self.phase == "call":
            self._ask_taker()
        else:
            deal.questions = _house_rules.questions(self.table.rules, deal)
            self._next_question()

    def _ask_taker(self) -> None:
        assert self.deal.taker is not None
        self.table.turn.give(self.deal.taker)

    def _take_chien(self) -> None:
        deal = self.deal
        assert deal.taker is not None
        deal.hands[deal.taker], deal.aside = in_order(deal.hands[deal.taker] + deal.aside), []
        self.phase = "discard"
        self._ask_taker()

    def _discard(self, seat: int, cards: list[str]) -> None:
        deal = self.deal
        deal.aside = in_order(cards)
        deal.hands[seat] = [card for card in deal.hands[seat] if card not in cards]
        deal.shown = [card for card in deal.aside if card[-1] == "T"]
        self.table.emit("set_aside", to=seat, seat=seat, cards=deal.aside)
        self.table.emit("discarded", seat=seat, cards=deal.shown)
        self._prepare()

    def _call(self, seat: int, card: str) -> None:
        deal = self.deal
        deal.called = card
        deal.partner = next((s for s, hand in enumerate(deal.hands) if card in hand and s != seat), None)
        self.table.emit("called", seat=seat, card=card)
        if deal.ruleset.open_teams or card in deal.turned:
            self._show_teams()
        self._prepare()

    def _show_teams(self) -> None:
        if not self.deal.teams_known:
            self.deal.teams_known = True
            self.table.emit("partner", seat=self.deal.partner)

    def _next_question(self) -> None:
        if self.deal.questions:
            self._ask_taker()
        else:
            self.phase = "play"
            self._ask_card(self.deal.leader)

    def _answer(self, seat: int, yes: bool) -> None:
        question = self.deal.questions.pop(0)
        if yes:
            self._record(Declared(seat, question.type, question.label))
            if question.leads:
                self.deal.leader = seat
        self._next_question()

    def _record(self, declared: Declared, lacks: Sequence[str] = ()) -> None:
        self.deal.declared.append(declared)
        seat, kind, label, cards = declared.seat, declared.type, declared.label, declared.cards
        self.table.emit("declared", seat=seat, type=kind, label=label, cards=cards, lacks=lacks)
        if self.deal.called in cards:
            self._show_teams()

    # The tricks

    def _ask_card(self, seat: int) -> None:
        deal, rules = self.deal, self.table.rules
        deal.legal, deal.forbidden = playable(deal.hands[seat], deal.trick), []
        deal.declarable = [] if deal.tricks else _house_rules.declarations(rules, deal, seat)
        if rules.has("before_card"):
            _house_rules.narrow_down(rules, deal, seat)
        self.table.turn.give(seat)

    def _declare(self, seat: int, kind: str, cards: list[str]) -> None:
        def fits(offered: Declaration) -> bool:
            return offered.type == kind and offered.pick == len(cards) and set(cards) <= set(offered.of)

        deal = self.deal
        chosen = next(filter(fits, deal.declarable))
        deal.declarable = [offered for offered in deal.declarable if offered.type != kind]
        self._record(Declared(seat, kind, chosen.label, tuple(in_order(cards))), chosen.lacks)
        self.table.turn.give(seat)

    def _play(self, seat: int, card: str) -> None:
        deal = self.deal
        players = len(deal.hands)
        deal.hands[seat].remove(card)
        deal.trick.append(card)
        self.table.emit("played", seat=seat, card=card)
        if card == deal.called:
            self._show_teams()
        if len(deal.trick) < players:
            self._ask_card((seat + 1) % players)
            return
        winner = (deal.leader + ORDER.winner(deal.trick)) % players
        trick = _house_rules.settle(self.table.rules, deal, Trick(deal.leader, tuple(deal.trick), winner))
        deal.tricks.append(trick)
        deal.won[trick.winner] += 1
        self.table.emit("trick", winner=trick.winner)
        self._pause()

    def _gather_trick(self) -> None:
        deal = self.deal
        deal.trick, deal.leader = [], deal.tricks[-1].winner
        if deal.hands[deal.leader]:
            self._ask_card(deal.leader)
        else:
            self._score()

    def _score(self) -> None:
        deal = self.deal
        if deal.called:
            self._show_teams()
        count = _scoring.count(deal)
        result = _scoring.score(deal, count, _house_rules.extras(self.table.rules, deal, count))
        self.phase, self.result = "score", {"deal": self.number, **result}
        self.scores = [total + points for total, points in zip(self.scores, result["scores"], strict=True)]
        row = {"deal": self.number} | {column: result[column] for column in _SHEET_COLUMNS}
        self.sheet = [*self.sheet, row][-_SHEET_ROWS:]
        self.table.emit("scored", to=None, **self.result, aside=deal.aside)
        if self.options.pause_seconds:
            self.table.let_read(_PAUSE, self.options.pause_seconds, self.options.read_seconds)
        else:
            self.timer(_PAUSE)

    # Pauses, and what ends a deal or the game

    def _pause(self) -> None:
        """Leave the table as it is, to be read; then go on from the phase that it is in."""
        if self.options.pause_seconds:
            self._wait()
        else:
            self.timer(_PAUSE)

    def _wait(self) -> None:
        self.table.turn.give()
        self.table.clocks.set(_PAUSE, self.options.pause_seconds)

    def timer(self, name: str) -> None:
        if self.phase == "play":
            self._gather_trick()
        elif self.phase == "chien":
            self._take_chien()
        elif self.phase == "score" and self.number >= self.options.deals:
            self.table.finish()
        else:
            self.number += self.phase == "score"
            self._deal(self._shuffled((self.deal.dealer + 2) % len(self.scores)))

    def rule_removed(self, rule: Rule, failed: bool) -> None:
        if failed and rule.name in self.deal.rules and self.phase not in ("score", "redeal"):
            self._void("rule_failed", RULE_FAILED.format(rule=rule.name))
            # Always on a timer: the move that met the fault is tried again, and must not land in a new deal.
            self._wait()

    def closing(self) -> None:
        if self.sheet:
            best = max(self.scores)
            self.winners = [seat for seat, score in enumerate(self.scores) if score == best]
            self.table.emit("won", seats=self.winners, score=best)

    # What each seat is shown

    def offers(self, seat: int) -> list[Offer]:
        return _views.offers(self.deal, self.phase, seat)

    def explain(self, seat: int, action: Action) -> Text | None:
        return why_not(self.deal, self.phase, seat, action) if seat in self.table.turn else None

    def simple_move(self, seat: int) -> Action | None:
        if seat in self.table.turn and self.phase == "bidding":
            return {"type": "bid", "contract": PASS}
        if seat in self.table.turn and self.phase == "announce":
            return {"type": self.deal.questions[0].type, "announce": False}
        return super().simple_move(seat)

    def public_view(self) -> View:
        view = _views.on_show(self.deal, self.phase)
        view["deal"], view["scores"], view["sheet"] = self.number, self.scores, self.sheet
        view["result"], view["winners"] = self.result, self.winners
        view["summary"] = _views.in_short(view, self.deal, self.table.players, self.options.deals)
        return view

    def private_view(self, seat: int) -> View:
        deal = self.deal
        view: View = {"hand": deal.hands[seat]}
        if seat == deal.taker and deal.turned and self.phase != "chien":
            view["aside"] = deal.aside or None
        if seat in self.table.turn:
            view["prompt"] = _prompts.prompt(deal, self.phase, seat)
            if self.phase == "announce":
                view["risks"] = [_prompts.risk_of(deal.questions[0])]
        return view

    def cards(self) -> list[str]:
        deal = self.deal
        # A full trick that is still on show is already among those won.
        on_table = deal.trick if len(deal.trick) < len(deal.hands) else []
        groups = (*deal.hands, deal.aside, on_table, *(trick.cards for trick in deal.tricks))
        return [card for group in groups for card in group]

    def pack(self) -> Sequence[str]:
        return PACK

    def secrets(self, seat: int | None) -> list[str]:
        return _views.hidden_from(self.deal, self.phase, seat)
