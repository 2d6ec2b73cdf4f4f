"""The one `Position`: a game's own object, at a table that keeps no views, events or journal."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from brelan._errors import Illegal, Refused
from brelan._game.chance import CountedChance, secret_from
from brelan._game.clocks import Clocks, ClockState
from brelan._game.game import Game, View, private_views, public_view
from brelan._game.moves import list_moves, random_move, simple_moves
from brelan._game.offers import Action, Offer, is_judged, match, mismatch, refusal_of
from brelan._game.options import Options
from brelan._game.parts import teams_of
from brelan._game.position import Outcome, read_outcome
from brelan._game.table import Audience, Player, Table
from brelan._game.turn import TurnState
from brelan._rules.rule_set import RuleSet
from brelan._rules.rules import Rules
from brelan._search.copying import copied
from brelan._search.deals import DealCounter
from brelan._search.levels import can_be_searched
from brelan._search.quiet_table import QuietCore, QuietTable, UntimedTurn
from brelan._search.unseen import Unseen

_CANNOT_BE_DEALT = "{game} has no level `search`, so what a seat has not seen cannot be dealt again."
_MOST_TIMERS = 1000
"""In a row, with nobody given the turn. A game that goes on like that for ever has nothing to search."""
_NO_OFFER: Offer = {}
_TRIES = 20
"""To find at random a move that the game accepts."""


@frozen
class Setting:
    """What all the copies of a position share."""

    options: Options
    players: Sequence[Player]
    table_class: type[Table] = QuietTable


def _games_own(timers: dict[str, float]) -> dict[str, float]:
    return {name: seconds for name, seconds in timers.items() if not name.startswith(":")}


def _may_be_refused(offer: Offer) -> bool:
    return is_judged(offer) or any(isinstance(choice, dict) and "text" in choice for choice in offer.values())


class Simulation:
    """See `Position`. It keeps the game, turn and clocks that it is given, and copies the rules."""

    __slots__ = ("_chance", "_core", "_deals", "_game", "_listed", "_rules", "_unseen", "setting")
    _deals: DealCounter

    def __init__(
        self,
        setting: Setting,
        game: Game[Any],
        turn: TurnState,
        clocks: ClockState,
        rules: RuleSet,
        chance: CountedChance,
    ) -> None:
        self.setting = setting
        self._game = game
        self._chance = chance
        self._core = core = QuietCore(game, turn, clocks)
        self._rules = rules.copy(core.rules_changed)
        self._listed: tuple[int, list[Action]] | None = None
        """A seat's moves, if they were just listed: `play` then need not check the offers again."""
        self._unseen: Unseen | None = None
        timers = Clocks(clocks)
        game.options = setting.options
        game.table = setting.table_class(
            core, setting.players, UntimedTurn(turn, timers, float), timers, chance, Rules(self._rules)
        )

    @classmethod
    def of(
        cls, game: Game[Any], turn: TurnState, clocks: ClockState, rules: RuleSet, chance: CountedChance
    ) -> "Simulation":
        """A copy of a real table's game. Jobs under way, and the core's own clocks, are left out."""
        setting = Setting(game.options, copied(game.table.players))
        own_clocks = ClockState(clocks.now, _games_own(clocks.deadlines), _games_own(clocks.frozen))
        position = cls(setting, copied(game), copied(turn), own_clocks, rules, chance.copy())
        position._deals = DealCounter(position._game, position._chance)
        return position

    def mark_finished(self, winners: list[int] | None) -> None:
        self._core.finished = True
        self._core.winners = winners

    def new_game(self, seed: int) -> "Simulation":
        return self.start_again(CountedChance(secret_from(seed)))

    def start_again(self, chance: CountedChance) -> "Simulation":
        game = type(self._game)()
        turn = TurnState(order=self.seats)
        position = Simulation(self.setting, game, turn, ClockState(), self._rules, chance)
        for rule in game.table.rules:
            rule.memory.clear()
        game.start()
        position._deals = DealCounter(game, chance)
        position._let_time_pass()
        return position

    def copy(self, chance: CountedChance | None = None, setting: Setting | None = None) -> "Simulation":
        core = self._core
        chance = chance or self._chance.copy()
        copy = Simulation(
            setting or self.setting,
            copied(self._game),
            copied(core.turn),
            copied(core.clocks),
            self._rules,
            chance,
        )
        copy._game.table.players = self._game.table.players
        copy._core.finished = core.finished
        copy._core.winners = core.winners
        copy._core.jobs = core.jobs.copy()
        copy._deals = self._deals.copy(chance)
        return copy

    def deal_again(self, seat: int, random: Random) -> "Simulation":
        if self._unseen is None or self._unseen.seat != seat:
            if not can_be_searched(type(self._game)):
                raise Refused("bad_request", _CANNOT_BE_DEALT.format(game=type(self._game).__name__))
            self._unseen = Unseen(self._game, seat)
        copy = self.copy(CountedChance(random.randbytes(32)))
        self._unseen.deal(copy._game, random)
        copy._game.guess_secrets(seat)
        return copy

    # Looking

    @property
    def game(self) -> Game[Any]:
        return self._game

    @property
    def seats(self) -> list[int]:
        return self._game.table.seats

    @property
    def turn(self) -> tuple[int, ...]:
        return self._core.turn.seats or self._let_time_pass()

    @property
    def finished(self) -> bool:
        core = self._core
        return not (core.turn.seats or self._let_time_pass()) and core.finished

    @property
    def deals(self) -> int:
        return self._deals.count(self._game, self._chance)

    @property
    def events(self) -> list[tuple[Audience, bytes]]:
        """Since it was made, if its setting has a table that keeps its events."""
        return self._core.events

    def view(self, seat: int | None = None) -> View:
        view = public_view(self._game)
        if self._core.winners is not None:
            view = view | {"winners": self._core.winners}
        return view if seat is None else view | private_views(self._game)(seat)

    def outcome(self) -> Outcome:
        game = self._game
        players = len(game.table.players)
        if (sheet := self._deals.sheet(game)) is None:
            return read_outcome(self.view(), players)
        # The same, without the cost of a whole view.
        teams = teams_of(game.partnerships, range(players)) if game.partnerships else []
        return Outcome(
            tuple(sheet.totals or [0] * players),
            tuple(self._core.winners or ()),
            tuple(map(tuple, teams)) if len(teams) < players else (),
            sheet.lowest_wins,
        )

    def offers(self, seat: int) -> Sequence[Offer]:
        core = self._core
        may_act = seat in self.turn or (self._game.out_of_turn and not core.finished)
        return self._game.offers(seat) if may_act else ()

    def moves(self, seat: int | None = None, *, most: int = 300) -> list[Action]:
        if seat is None:
            if not (turn := self._core.turn.seats or self._let_time_pass()):
                return []
            seat = turn[0]
            offers = self._game.offers(seat)
        else:
            offers = self.offers(seat)
        moves = simple_moves(offers)
        if moves is not None and len(moves) <= most:
            self._listed = (seat, moves.copy())
            return moves
        moves = list_moves(offers, most)
        if any(map(_may_be_refused, offers)):
            return [move for move in moves if self._accepted(seat, move, offers)]
        return moves

    # Playing

    def play(self, move: Action, seat: int | None = None) -> None:
        turn = self._core.turn
        if seat is None:
            seat = turn.seats[0] if turn.seats else self._mover()
        listed = self._listed
        if listed is None or listed[0] != seat or move not in listed[1]:
            move = self._checked(seat, move, self.offers(seat))
        self._act(seat, move)
        if not turn.seats:
            self._let_time_pass()

    def _mover(self) -> int:
        if not self.turn:
            raise Illegal("The game is over." if self.finished else "Nobody has the turn.")
        return self.turn[0]

    def _checked(self, seat: int, move: Action, offers: Sequence[Offer]) -> Action:
        """The move as the game gets it, with lists of its own, since the game may keep them."""
        if (matched := match(offers, move)) is None:
            raise Illegal(mismatch(offers, move))
        if reason := refusal_of(offers, matched):
            raise Illegal(reason)
        # With no judge to ask, a game refuses in `act`, perhaps halfway through: so that is tried on a copy.
        if any(
            _may_be_refused(offer) and not hasattr(offer, "judge") and match([offer], move)
            for offer in offers
        ):
            self.copy().game.act(seat, copied(matched))
        return copied(matched)

    def _accepted(self, seat: int, move: Action, offers: Sequence[Offer]) -> bool:
        try:
            self._checked(seat, move, offers)
        except Refused:
            return False
        return True

    def _act(self, seat: int, move: Action) -> None:
        self._listed = None
        self._unseen = None
        self._game.act(seat, move)

    def _let_time_pass(self) -> tuple[int, ...]:
        """Until somebody has the turn, which is returned. A playout stops short of this at the deal's end."""
        core = self._core
        for _ in range(_MOST_TIMERS):
            if core.turn.seats or not core.wait():
                break
            self._unseen = None
        return core.turn.seats

    def _any_move(self, seat: int, offers: Sequence[Offer], random: Random) -> Action | None:
        for _ in range(_TRIES if offers else 0):
            offer = offers[int(random.random() * len(offers))]
            move = random_move(offer, random)
            if move is not None and (not _may_be_refused(offer) or self._accepted(seat, move, offers)):
                return move
        return next(iter(self.moves(seat)), None)

    def play_out(
        self, random: Random, first: Action | None = None, seat: int | None = None, *, most: int = 1000
    ) -> int:
        game = self._game
        turn = self._core.turn
        self._let_time_pass()
        deals = self.deals
        made = 0
        if first is not None:
            seat = self._mover() if seat is None else seat
            game.act(seat, self._checked(seat, first, self.offers(seat)))
            made = 1
        self._listed = None
        self._unseen = None
        # A search spends its life in this loop, so it has a short way for the commonest move: one card.
        sheet = self._deals.sheet(game)
        luck = random.random
        waits = 0
        while made < most and (self.deals if sheet is None else sheet.deals) == deals:
            for seat in turn.seats:
                offers = game.offers(seat)
                offer = offers[0] if len(offers) == 1 else _NO_OFFER
                if len(offer) == 2 and type(cards := offer.get("card")) is list and cards:
                    game.act(seat, {"type": offer["type"], "card": cards[int(luck() * len(cards))]})
                elif move := self._any_move(seat, offers, random):
                    self._act(seat, move)
                else:
                    continue
                made += 1
                break
            else:
                waits += 1
                if waits > _MOST_TIMERS or not self._core.wait():
                    break
        return made
