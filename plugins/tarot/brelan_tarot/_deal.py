"""One deal: its saved state, and the read-only picture of it that rules are given."""

from attrs import Factory, define, frozen

from brelan import Text
from brelan_tarot._cards import HAND_SIZE
from brelan_tarot._effects import Contract, Declaration, Forbid, Question, Side
from brelan_tarot._ruleset import Ruleset


@frozen
class Trick:
    leader: int
    cards: tuple[str, ...]
    """In the order played."""
    winner: int

    def player_of(self, card: str) -> int:
        return (self.leader + self.cards.index(card)) % len(self.cards)


@frozen
class Declared:
    seat: int
    type: str
    label: Text
    cards: tuple[str, ...] = ()


@frozen
class Count:
    """What the taking side has at the end of a deal. `target` is in whole points."""

    half_points: int
    bouts: int
    target: int
    petit_au_bout: Side | None = None

    @property
    def made(self) -> bool:
        return self.half_points >= 2 * self.target


@define
class DealState:
    ruleset: Ruleset = Ruleset(4)
    rules: list[str] = Factory(list)
    dealer: int = 0
    hands: list[list[str]] = Factory(list)
    aside: list[str] = Factory(list)
    """The chien until it is taken; afterwards the discard."""
    turned: list[str] = Factory(list)
    """The chien, if it was shown."""
    shown: list[str] = Factory(list)
    """Trumps in the discard, or the hand that voided the deal."""
    bids: list[str | None] = Factory(list)
    taker: int | None = None
    contract: Contract | None = None
    agenda: list[str] = Factory(list)
    """What is left to settle between the bidding and the first card."""
    called: str | None = None
    partner: int | None = None
    teams_known: bool = False
    questions: list[Question] = Factory(list)
    declared: list[Declared] = Factory(list)
    leader: int = 0
    trick: list[str] = Factory(list)
    tricks: list[Trick] = Factory(list)
    won: list[int] = Factory(list)
    given: dict[str, Side] = Factory(dict)
    petit_au_bout: Side | None = None
    # For the seat that is to play. Rules are asked once a turn, and not each time a view is built.
    legal: list[str] = Factory(list)
    forbidden: list[Forbid] = Factory(list)
    declarable: list[Declaration] = Factory(list)

    def side(self, seat: int) -> Side:
        return "taker" if seat in (self.taker, self.partner) else "defence"


class Deal:
    """The deal as it stands, hidden cards included. What a rule does with it, the players may notice."""

    __slots__ = ("_state",)

    def __init__(self, state: DealState) -> None:
        self._state = state

    @property
    def ruleset(self) -> Ruleset:
        return self._state.ruleset

    @property
    def players(self) -> int:
        return self._state.ruleset.players

    @property
    def dealer(self) -> int:
        return self._state.dealer

    @property
    def taker(self) -> int | None:
        return self._state.taker

    @property
    def contract(self) -> Contract | None:
        return self._state.contract

    @property
    def called(self) -> str | None:
        return self._state.called

    @property
    def partner(self) -> int | None:
        return self._state.partner

    @property
    def declared(self) -> tuple[Declared, ...]:
        return tuple(self._state.declared)

    @property
    def trick(self) -> tuple[str, ...]:
        """The cards on the table."""
        return tuple(self._state.trick)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """Those that have been won."""
        return tuple(self._state.tricks)

    @property
    def tricks_left(self) -> int:
        """Counting the one on the table."""
        return HAND_SIZE[self._state.ruleset.players] - len(self._state.tricks)

    def hand(self, seat: int) -> tuple[str, ...]:
        return tuple(self._state.hands[seat])

    def side(self, seat: int) -> Side:
        return self._state.side(seat)

    def tricks_won(self, side: Side) -> int:
        return sum(self._state.side(trick.winner) == side for trick in self._state.tricks)
