"""A bot's memory, and how each event changes it. It can always be rebuilt by reading the events again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from brelan import Event, Sight, Text
from brelan_mao._bots import clues, tally, wording
from brelan_mao._bots.hearsay import Hearsay, roles_around
from brelan_mao._bots.lessons import Lessons
from brelan_mao._bots.lines import unexplained
from brelan_mao._bots.shadow import OUT_OF_TURN, Shadow
from brelan_mao._bots.whose_turn import Story, WhoseTurn
from brelan_mao._calls import CALLS
from brelan_mao._card import CARDS, Card
from brelan_mao._engine import moves, pauses, speech, turns
from brelan_mao._pictures import Play

_MOVES = ("played", "drew", "timed_out")
_DEEDS = (*_MOVES, "said", "did", "accused", "deal")
_FOR_WORDS = ("talking", "lying", "name-in-vain", "swearing")
_BACKLOG_PACE = 3
"""Events carry no time, so moves that are read late are taken to have been this many seconds apart."""
_REVISE_EVERY = 24


class Laid(NamedTuple):
    """The last card, in case an accusation sends it back."""

    seat: int
    move: int
    before: WhoseTurn
    number: int | None
    expected_bad: bool


@define
class Mind:
    shadow: Shadow
    told: bool
    """Whether it is told the host's rules."""
    turn: WhoseTurn = Factory(WhoseTurn)
    hearsay: Hearsay | None = None
    """None for as long as it knows every rule."""
    now: float = 0
    stirred: float = 0
    """When something last happened that may have freed the turn."""
    after_person: bool = False
    named: str | None = None
    """The suit that someone has called out since the top card was laid."""
    laid: Laid | None = None
    refused: Play | None = None
    last_deeds: dict[int, str] = Factory(dict)
    language: str = "en"
    """The language that the people at the table speak, where it takes both."""
    way_back: str | None = None
    """The gesture that has been seen to bring back a player who was out."""
    tried: set[str] = Factory(set)
    """What it has done since it went out."""
    refusals: int = 0
    dropped: list[object] = Factory(list)
    """The rules and phrases about which it has made a wrong accusation."""
    accusing: object = None

    def grow_wary(self) -> None:
        self.hearsay = self.hearsay or Hearsay(Lessons())

    def read(self, sight: Sight) -> None:
        shadow, events, first = self.shadow, sight.events, not self.shadow.players
        shadow.wake(sight.rules, sight.view["options"], self.now)
        tally.take_names(shadow, sight.view)
        if first:
            events = tally.find_footing(shadow, events, sight.view)
            self.turn.begin(shadow.turn.order or (0,), (1, -1))
        if (
            not self.told
            or shadow.failed
            or (first and not any(e["kind"] == "opening" for e in sight.events))
        ):
            self.grow_wary()
        to_come = sum(event["kind"] in _MOVES for event in events)
        for place, event in enumerate(events):
            to_come -= event["kind"] in _MOVES
            self.now = shadow.props.now = max(self.now, sight.now - _BACKLOG_PACE * to_come)
            self._follow(event, events[place + 1 : place + 12])
            if self.hearsay and to_come and event["kind"] in _MOVES and to_come % _REVISE_EVERY == 0:
                self.hearsay.lessons.revise()
        self.now = shadow.props.now = sight.now
        shadow.pass_time()
        if first:
            shadow.game.faults = []
        tally.check_against(shadow, sight.view)
        self.turn.reseat(shadow.turn.order)
        for holder in sight.view["turn"][:1]:
            self.turn.weigh(holder, 1, 0)
        if self.hearsay:
            self.hearsay.lessons.revise()

    def _follow(self, event: Event, ahead: Sequence[Event]) -> None:
        shadow, kind = self.shadow, event["kind"]
        if isinstance(seat := event.get("seat"), int):
            shadow.seat_up_to(seat)
        sequel = []
        for later in ahead:
            if later["kind"] in _DEEDS:
                break
            sequel.append(later)
        direction = shadow.turn.direction
        if kind == "penalty":
            tally.count(shadow, event)
        if react := getattr(self, f"_on_{kind}", None):
            react(event, sequel)
        if kind != "penalty":
            tally.count(shadow, event)
        if kind in ("said", "did", "announced", "out") and shadow.turn.direction != direction:
            self.turn.reverse()
        self.turn.reseat(shadow.turn.order)
        if kind in _DEEDS and seat is not None:
            self.last_deeds[seat] = kind

    # Moves

    def _on_deal(self, event: Event, sequel: list[Event]) -> None:
        shadow = self.shadow
        shadow.counts[: len(event["counts"])] = event["counts"]
        shadow.hand = next((list(later["cards"]) for later in sequel if later["kind"] == "dealt"), [])
        shadow.deal(event["dealer"], event["top"], event["number"] == 1)
        self.turn.begin([event["dealer"]], [1])
        self.named, self.laid, self.after_person = None, None, True
        self._move_on(event["dealer"], 1, None)

    def _take_turn(self, seat: int, certain: bool) -> int:
        """A player has moved: was it their turn? Gives the direction of play before the move."""
        shadow = self.shadow
        may_err = not certain and shadow.referee == "players" and shadow.players[seat].bot != "leader"
        self.turn.weigh(seat, 1, 0.05 if may_err else 0)
        story = self.turn.likeliest(seat if self.turn.chance(seat) > 0.1 else None)
        shadow.suppose(story.holder, story.direction)
        self.after_person = shadow.players[seat].bot is None
        if self.hearsay:
            self.hearsay.lessons.note_twists(self.turn.twists())
            self.hearsay.settle(self.now - shadow.game.options.grace_seconds)
            self.hearsay.lessons.settled_in += 1
        return story.direction

    def _move_on(self, seat: int, direction: int, occasion: Any) -> None:
        order, twists = self.shadow.turn, {}
        if self.hearsay:
            twists = self.hearsay.lessons.twists(occasion.foreseen if occasion else {})
        number = occasion.number if occasion else None
        self.turn.move_on(seat, order.order, order.direction != direction, order.steps, number, twists)
        self.stirred = self.now

    def table_clues(self, seat: int, left: int) -> clues.Clues:
        order = self.shadow.turn
        return clues.of_table(seat, left, len(order.order), order.direction, self.shadow.game.history)

    def card_clues(self, play: Play) -> clues.Clues:
        seen = clues.of_card(play.card, self.shadow.game.piles.counted, self.named)
        return seen | self.table_clues(play.seat, play.left) | {"a play": 2}

    def looks_bad(self, play: Play) -> bool:
        """Before any lesson. A bot that is told no rules guesses that cards go as in Crazy Eights."""
        if any(reason != OUT_OF_TURN for reason in self.shadow.objections(play)):
            return True
        card, top = play.card, play.top
        return (
            not self.told and bool(card.rank and top.rank) and card.rank != top.rank and card.suit != top.suit
        )

    def _open_move(self, seat: int, seen: clues.Clues, card: Card | None) -> Any:
        order = self.shadow.turn
        roles = roles_around(seat, order.order, order.direction)
        return self.hearsay and self.hearsay.open(True, seen, self.now, seat, card, roles)

    def _on_played(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat, name = self.shadow, event["seat"], event["card"]
        if shadow.referee == "server" and sequel and sequel[0]["kind"] == "returned":
            self.refused = shadow.as_laid(seat, name)
            return
        before = WhoseTurn(self.turn.stories, self.turn.occasions)
        direction, occasion, number, expected_bad = self._take_turn(seat, False), None, None, False
        if self.hearsay:
            play = shadow.as_laid(seat, name)
            seen, expected_bad = self.card_clues(play), self.looks_bad(play)
            number = self.hearsay.lessons.note_card(seen, expected_bad, False)
            occasion = self._open_move(seat, seen, play.card)
        with shadow.following() as game:
            hand = game.chairs[seat].hand
            if name not in hand:
                hand[-1:] = [name]
            moves.play(game, seat, name)
        self.laid, self.named = Laid(seat, game.moves, before, number, expected_bad), None
        self._move_on(seat, direction, occasion)

    def _on_drew(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat = self.shadow, event["seat"]
        direction, occasion = self._take_turn(seat, False), None
        if self.hearsay:
            seen = clues.of_draw(shadow.game.piles.counted, event["count"]) | {"a draw": 2}
            occasion = self._open_move(seat, seen | self.table_clues(seat, shadow.counts[seat] + 1), None)
        with shadow.following() as game:
            if seat == shadow.seat and sequel and sequel[0]["kind"] == "received":
                game.piles.stock += reversed(sequel[0]["cards"])
            moves.draw(game, seat)
        self._move_on(seat, direction, occasion)

    def _on_timed_out(self, event: Event, sequel: list[Event]) -> None:
        direction = self._take_turn(event["seat"], True)
        with self.shadow.following() as game:
            turns.time_out(game, event["seat"])
        self._move_on(event["seat"], direction, None)

    def _on_returned(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat, laid = self.shadow, event["seat"], self.laid
        reasons = [
            later["reason"] for later in sequel if (later["kind"], later.get("seat")) == ("penalty", seat)
        ]
        if (play := self.refused) is not None:
            self.refused = None
            self._refuse(seat, reasons[0] if reasons else None, play)
            return
        reason = reasons[0] if reasons else OUT_OF_TURN
        latest = laid is not None and (laid.seat, laid.move) == (seat, shadow.game.moves)
        shadow.give_back(seat, reason)
        self.laid, self.stirred = None, self.now
        if laid is not None and self.hearsay:
            self.hearsay.recent = [o for o in self.hearsay.recent if o.settled or o.card is None]
            if laid.number is not None and reason != OUT_OF_TURN:
                self.hearsay.lessons.card_went_back(laid.number, laid.expected_bad)
        if laid is not None and latest:
            self.turn = laid.before
            self.turn.weigh(seat, *((0.3, 1) if reason == OUT_OF_TURN else (1, 0.01)))
            story = self.turn.likeliest()
            if reason != OUT_OF_TURN:
                self.turn.move_on(seat, shadow.turn.order, False, 1, None, {})
            shadow.turn.direction = story.direction

    def _refuse(self, seat: int, reason: str | None, play: Play | None) -> None:
        """The server has turned a move down. Unless it was out of turn, the turn ends."""
        shadow = self.shadow
        if reason is None or reason == OUT_OF_TURN:
            if reason is not None:
                self.turn.weigh(seat, 1 if shadow.game.duties else 0.1, 1)
        else:
            direction = self._take_turn(seat, True)
            if play is not None and self.hearsay:
                self.hearsay.lessons.note_card(self.card_clues(play), self.looks_bad(play), True)
        shadow.game.note("refused", seat, play and play.printed)
        self.last_deeds[seat] = "refused"
        if reason is not None and reason != OUT_OF_TURN:
            shadow.end_refused_turn(seat)
            self._move_on(seat, direction, None)

    # Words and gestures

    def _on_said(self, event: Event, sequel: list[Event]) -> None:
        self._express(event["seat"], "say", event["words"], sequel)

    def _on_did(self, event: Event, sequel: list[Event]) -> None:
        if sequel and sequel[0] == {"kind": "came_back", "seat": event["seat"]}:
            self.way_back = event["gesture"]
        self._express(event["seat"], "do", event["gesture"], sequel)

    def _express(self, seat: int, kind: str, line: str, sequel: list[Event]) -> None:
        shadow, game = self.shadow, self.shadow.game
        if shadow.game.chairs[seat].out and seat == shadow.seat:
            self.tried.add(kind)
        if not game.dealing or game.pause is not None or any(e["kind"] == "point_of_order" for e in sequel):
            return
        by_person, owed = shadow.players[seat].bot is None, len(game.duties)
        if by_person or self.hearsay:
            pieces, language = unexplained(shadow, seat, kind, line)
            self.language = language if by_person and language else self.language
            if self.hearsay:
                self.hearsay.heard(seat, kind, pieces, self.now - game.options.grace_seconds, by_person)
                self.named = self.named or next(filter(None, map(wording.suit_named, pieces)), None)
        with shadow.following():
            (speech.say if kind == "say" else speech.do)(game, seat, line)
        if len(game.duties) < owed or (self.hearsay and self.hearsay.last_line.get(seat)):
            self.stirred = self.now

    # Penalties

    def _on_penalty(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat, reason, phrase = self.shadow, event["seat"], event["reason"], event.get("phrase")
        if "by" not in event and self._is_refused_draw(seat, reason, phrase):
            self._refuse(seat, reason, None)
        explained = shadow.penalise(seat, reason, phrase, event["call"], event["cards"])
        self.last_deeds[seat], deed, self.stirred = "penalty", self.last_deeds.get(seat), self.now
        if not explained and phrase is not None and seat == shadow.seat:
            self.grow_wary()
        if not self.hearsay or shadow.game.pause is not None:
            return
        if phrase is not None and not explained:
            owed_at = None if "by" in event else self.now - shadow.game.options.grace_seconds
            kind = "do" if reason == "forgot-to-do" else "say"
            self.hearsay.omitted(seat, kind, phrase, owed_at, reason != "no-thanks")
        elif deed == "said" and reason in _FOR_WORDS:
            self.hearsay.reproved(seat)
        elif deed == "said" and reason not in CALLS and not explained:
            self.hearsay.misordered(seat)
        # Penalties that come together are one occasion, noted with the last of them.
        self.batch.append(reason)
        if not any((later["kind"], later.get("seat")) == ("penalty", seat) for later in sequel):
            seen = {f"penalty for {each}": 4.0 for each in self.batch if len(set(self.batch)) == 1}
            self._open_aside(seat, {"a penalty": 0.5} | seen)
            self.batch = []

    batch: list[str] = Factory(list)

    def _is_refused_draw(self, seat: int, reason: str, phrase: str | None) -> bool:
        """A draw that the server turns down shows only as its penalty."""
        shadow = self.shadow
        if phrase is not None or self.last_deeds.get(seat) in ("refused", "played") or reason in _FOR_WORDS:
            return False
        if reason in (OUT_OF_TURN, "bad-card"):
            return True
        return self.turn.chance(seat) > 0.5 and reason in shadow.objections(shadow.as_drawn(seat))

    def _open_aside(self, seat: int | None, seen: clues.Clues) -> None:
        if self.hearsay:
            order = self.shadow.turn
            self.hearsay.open(
                False, seen, self.now, seat, None, roles_around(seat, order.order, order.direction)
            )

    def _on_dismissed(self, event: Event, sequel: list[Event]) -> None:
        if event.get("seat", self.shadow.seat) == self.shadow.seat:
            self.dropped = [*self.dropped[-63:], self.accusing]

    def _on_too_late(self, event: Event, sequel: list[Event]) -> None:
        self.shadow.game.faults = []
        if self.hearsay:
            self.hearsay.recent = self.hearsay.recent[-1:]

    _on_too_soon = _on_too_late

    # The rest of the table's life

    def _on_announced(self, event: Event, sequel: list[Event]) -> None:
        with self.shadow.following() as game:
            game.announce(event["name"], Text(event["words"]))
        self._open_aside(None, {f"event {event['name']}": 1})

    def _on_joined(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat = self.shadow, event["seat"]
        if shadow.game.dealing:
            shadow.tell("joined", "player_joined", seat)
            self._open_aside(seat, {"a newcomer": 1})

    def _on_out(self, event: Event, sequel: list[Event]) -> None:
        shadow, seat = self.shadow, event["seat"]
        shadow.game.chairs[seat].out = True
        shadow.tell("out", "player_out", seat)
        if seat == shadow.seat:
            self.tried, self.refusals = set(), 0
        if self.hearsay:
            order = shadow.turn
            roles = roles_around(seat, order.order, order.direction)
            self.hearsay.open(False, {"a player out": 1}, self.now, seat, None, roles)

    def _on_invention(self, event: Event, sequel: list[Event]) -> None:
        self.refusals += not event["accepted"]

    def _on_rule_added(self, event: Event, sequel: list[Event]) -> None:
        author = next((later["seat"] for later in sequel if later["kind"] == "came_back"), None)
        if author is not None and author != self.shadow.seat:
            self.grow_wary()
        if self.hearsay and author != self.shadow.seat and (author is not None or not self.told):
            self.hearsay.lessons.rules_changed()

    _on_rule_removed = _on_rule_added

    def _on_point_of_order(self, event: Event, sequel: list[Event]) -> None:
        pauses.stop(self.shadow.game, event["seat"], "", 0)

    def _on_point_of_order_ended(self, event: Event, sequel: list[Event]) -> None:
        game = self.shadow.game
        if game.pause is not None:
            for occasion in self.hearsay.recent if self.hearsay else ():
                occasion.at += self.now - game.pause.since
            pauses.resume(game)
        self.stirred = self.now

    def _on_deal_over(self, event: Event, sequel: list[Event]) -> None:
        self.shadow.end_deal()
        if self.hearsay:
            self.hearsay.settle(self.now)
            self.hearsay.recent = []
