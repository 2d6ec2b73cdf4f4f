"""The level `search`: deal the unseen cards again many times over, and play each move out in each deal.

Every move meets the same deals and the same luck, so that only the moves differ. The worse half drops out
after each round, which leaves most of the effort for the close decisions. Effort is counted in simulated
moves and never in seconds, so the same knowledge always gives the same move.

It uses nothing but `Position`, as a plugin's bot would.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import ceil, log2
from random import Random
from statistics import fmean

from brelan._game.bot import Bot, Decision, Sight
from brelan._game.offers import Action
from brelan._game.position import Position
from brelan._text import Text

_EFFORT_A_MOVE = 2000
"""Simulated moves for each move to choose from, up to `_FINALISTS`."""
_FINALISTS = 6
_TOO_MANY = 16
"""More moves than this are first sifted by their parts."""
_SIFTING_EFFORT = 10_000
_TRIED_TOGETHER = 12
_COPY_EFFORT = 8
_DEADWOOD_EFFORT = 60
_LONGEST_PLAYOUT = 300
_MOST_DEALS = 100
"""In one round."""
_NOTHING_AT_STAKE = 16
"""After so many deals in which no move did better than another, any of them will do."""
_WIN = 1
"""What winning the game adds to the lead. It decides between equal scores, and in games that keep none."""
_LONGEST_TURN = 8
_LONGEST_WAIT = 30


class _Search:
    def __init__(self, position: Position, seat: int, random: Random) -> None:
        self._position = position
        self._seat = seat
        self._random = random
        self._effort: float = position.game.search_effort
        self._spent = 0
        self._by_deadwood = isinstance(position.view(seat).get("deadwood"), int)

    def choose(self) -> Action | None:
        moves = self._position.moves(self._seat)
        # Ties go to the first, and always passing, or never, would be a habit.
        self._random.shuffle(moves)
        if len(moves) > _TOO_MANY:
            moves = self._sift(moves)
        return self._best(moves) if moves else None

    def _best(self, moves: list[Action]) -> Action:
        totals = dict.fromkeys(range(len(moves)), 0.0)
        rounds = ceil(log2(len(moves)))
        for _ in range(rounds):
            until = self._spent + self._effort * _EFFORT_A_MOVE * min(len(moves), _FINALISTS) // rounds
            matters = False
            for dealt in range(1, ceil(self._effort * _MOST_DEALS) + 1):
                values = self._try([moves[index] for index in totals])
                for index, value in zip(totals, values, strict=True):
                    totals[index] += value
                matters = matters or min(values) < max(values)
                if self._spent >= until or (dealt >= _NOTHING_AT_STAKE and not matters):
                    break
            ranked = sorted(totals, key=totals.__getitem__, reverse=True)
            totals = {index: totals[index] for index in ranked[: ceil(len(ranked) / 2)]}
        return moves[next(iter(totals))]

    def _sift(self, moves: list[Action]) -> list[Action]:
        """There are 286 ways to pass three cards, but only 13 cards: credit each with the moves it is in."""
        gains: dict[Hashable, list[float]] = defaultdict(list)
        until = self._spent + self._effort * _SIFTING_EFFORT
        waiting: list[Action] = []
        while self._spent < until:
            # Every move has its turn before any has a second, so that a lone winning one is not missed.
            if len(waiting) < _TRIED_TOGETHER:
                waiting += self._random.sample(moves, len(moves))
            some = waiting[:_TRIED_TOGETHER]
            del waiting[:_TRIED_TOGETHER]
            values = self._try(some)
            usual = fmean(values)
            for move, value in zip(some, values, strict=True):
                for part in _parts(move):
                    gains[part].append(value - usual)
        # A part that was seldom tried is drawn towards the average.
        worth = {part: sum(each) / (len(each) + 1) for part, each in gains.items()}
        moves = sorted(moves, key=lambda move: -fmean(worth.get(part, 0) for part in _parts(move)))
        return moves[:_FINALISTS]

    def _try(self, moves: list[Action]) -> list[float]:
        """What each move comes to in one guess at the unseen cards."""
        guess = self._position.deal_again(self._seat, self._random)
        luck = self._random.getrandbits(32)
        outcome = self._after_a_round if self._by_deadwood else self._after_the_deal
        self._spent += _COPY_EFFORT * (1 + len(moves))
        return [outcome(guess.copy(), move, Random(luck)) for move in moves]

    def _standing(self, position: Position) -> float:
        result = position.outcome()
        won = 0 if not result.winners else _WIN if self._seat in result.winners else -_WIN
        return result.lead(self._seat) + won

    def _after_the_deal(self, position: Position, move: Action, random: Random) -> float:
        self._spent += position.play_out(random, move, self._seat, most=_LONGEST_PLAYOUT)
        return self._standing(position)

    # In a game of sets and runs, random play hardly ever makes a hand, and so tells no move from another.

    def _after_a_round(self, position: Position, move: Action, random: Random) -> float:
        """Finish this turn as well as it can be, let the others play, and then compare the deadwood."""
        seat = self._seat
        deals = position.deals

        def goes_on(position: Position) -> bool:
            return position.deals == deals and not position.finished

        def cost(position: Position) -> tuple[float, bool]:
            points = self._deadwood(position, seat) if goes_on(position) else -self._standing(position)
            return points, seat in position.turn

        position.play(move, seat)
        for _ in range(_LONGEST_TURN):
            if goes_on(position) and seat in position.turn:
                position = min(self._next_positions(position), key=cost, default=position)
        for _ in range(_LONGEST_WAIT):
            if not goes_on(position) or seat in position.turn or not position.play_out(random, most=1):
                break
            self._spent += _DEADWOOD_EFFORT
        if not goes_on(position):
            return self._standing(position)
        others = [self._deadwood(position, other) for other in position.seats if other != seat]
        # A lead that is still in the hand counts for half of one on the sheet.
        return self._standing(position) + (fmean(others or [0]) - self._deadwood(position, seat)) / 2

    def _next_positions(self, position: Position) -> Iterator[Position]:
        for move in position.moves(self._seat, most=2 * _TOO_MANY):
            after = position.copy()
            after.play(move, self._seat)
            yield after

    def _deadwood(self, position: Position, seat: int) -> int:
        self._spent += _DEADWOOD_EFFORT
        return position.view(seat).get("deadwood") or 0


def _parts(move: Action) -> Iterator[Hashable]:
    kind = move["type"]
    if len(move) == 1:
        yield kind
    for key, value in move.items():
        if key != "type":
            items = value if isinstance(value, list) and value else [value]
            yield from ((kind, key, repr(item)) for item in items)


def search(memory: None, sight: Sight) -> Decision:
    position = sight.position
    if position is None or sight.seat not in position.turn:
        return Decision()
    return Decision(action=_Search(position, sight.seat, Random(sight.seed)).choose())


SEARCH_BOT = Bot(search, Text("Thinks ahead", "Réfléchi"), simulates=True)
