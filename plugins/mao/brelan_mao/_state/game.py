"""The saved fields of a game of Mao. Their names and types are a stored format.

A game is in one of three phases:

    playing          `dealing`, and no `pause`
    point of order   a `pause`: every clock stands still, and hands lie face down
    between deals    not `dealing`: those who went out may invent, until the next deal

While fewer than two players are there, play is `waiting`: no card moves and no turn's clock runs.
A vote (`vote`) may run beside any of them. A seat's `Chair` holds cards, or has emptied its hand and waits to
be out, or is out; one that holds cards takes no turn while it is resting or its player is away.
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from attrs import Factory, define

from brelan import Game, Rule, Text
from brelan_mao._card import CARDS, Card
from brelan_mao._facts import Duty, Happening
from brelan_mao._options import MaoOptions
from brelan_mao._state.parts import (
    Chair,
    Expiry,
    Fault,
    GivenPenalty,
    Invention,
    OpenPoll,
    Pause,
    PendingAlarm,
    Piles,
    Suspension,
    Vote,
)

CALM_SECONDS = 1
"""What was on its way when a point of order began or ended is not penalised."""
_HISTORY = 64

Ruling = tuple[Rule, Any]
"""A rule, and one thing that it returned from a hook."""


@define
class Occasion:
    """What a batch of effects is in answer to."""

    seat: int | None
    """The player whom the hook was about."""
    moving: bool = False
    """Whether it was a play or a draw, whose duties hold the turn."""
    at_once: bool = False
    """Whether its penalties are given at once, whoever referees."""
    arguments: Mapping[str, Any] = MappingProxyType({})
    """The hook's own."""


@define
class MaoState(Game[MaoOptions]):
    """The fields that the engine works on, and the two things that it asks of the layers above it."""

    # The cards and the players
    chairs: list[Chair] = Factory(list)
    seated: tuple[int, ...] = ()
    piles: Piles = Factory(Piles)
    dealing: bool = False
    """False between deals."""
    deals: int = 0
    dealer: int = -1
    person_was_out: bool = False
    # The turn
    turns: int = 0
    moves: int = 0
    """How many plays, draws and timeouts the game has had. A move is known by this number."""
    last_move: Happening | None = None
    ticking: bool = False
    """Whether the turn's clock is running."""
    turn_began: float = 0
    turn_held: float = 0
    """The seconds of its holder's typing that the turn's clock has already allowed for."""
    waiting: bool = False
    """Whether play waits, as fewer than two players are there."""
    turn_limit: float | None = None
    """This turn's seconds, if a rule hurried it."""
    hurry: float | None = None
    """The next turn's."""
    passed_on: dict[str, int] = Factory(dict)
    """Debts on their way to whoever has the turn next."""
    skips: int = 0
    """How many players the turn will pass over. The core moves it; this is to tell whom it passed."""
    offered_again: int | None = None
    """Who will be free to move once more when the next turn begins."""
    may_move_again: int | None = None
    """Who is free to in this turn, although it is another's."""
    # Refereeing
    duties: list[Duty] = Factory(list)
    faults: list[Fault] = Factory(list)
    bygones: list[Fault] = Factory(list)
    """The latest faults that went uncalled. Whoever calls one is late, but not wrong."""
    given: list[GivenPenalty] = Factory(list)
    vote: Vote | None = None
    pause: Pause | None = None
    paused_for: float = 0
    pause_edge: float = -CALM_SECONDS
    """When a point of order last began or ended, in table time."""
    next_due: float | None = None
    polls: list[OpenPoll] = Factory(list)
    polled: int = 0
    # The rules
    history: list[Happening] = Factory(list)
    happenings: int = 0
    suspensions: list[Suspension] = Factory(list)
    expiries: list[Expiry] = Factory(list)
    alarms: list[PendingAlarm] = Factory(list)
    owners: dict[str, str] = Factory(dict)
    """The rule behind each debt, pile and right, so that they can end with it."""
    inventions: list[Invention] = Factory(list)
    rule_changes: int = 0
    retired: dict[str, Text] = Factory(dict)
    caught: dict[str, dict[int, int]] = Factory(dict)
    reveal: list[dict[str, Any]] | None = None
    changed_hands: dict[int, list[str]] = Factory(dict)
    """The seats whose hand has changed since the rules were last told, each with the cards that it gained."""
    # These hold only within a step.
    trying_cards: bool = False
    """Whether cards are being judged only because a rule has asked which are playable."""
    turn_to: int | None = None
    """Whom a rule has given the turn."""
    turn_ends: bool = False
    """Whether a rule has ended it."""
    reshuffled: bool = False
    resumed_by: int | None = None
    """The caller of a point of order that has just ended."""
    calm: bool = False
    """Whether the action at hand crossed with a change that its player could not see, and costs nothing."""
    chain: int = 0
    """1 while rules react to a penalty; 2 if that penalty was for a duty that another had raised."""
    depth: int = 0
    """How many batches of effects are being applied, one inside another."""
    cascade: int = 0
    """How many effects and penalties the step has had."""

    @property
    def now(self) -> float:
        """Seconds of play: table time, less the points of order."""
        return (self.table.now if self.pause is None else self.pause.since) - self.paused_for

    @property
    def corrected(self) -> bool:
        """False only while a journal that release 1.0 left in a crash is replayed, under its own rulings."""
        return self.table.version > 1

    def held(self, seat: int, since: float) -> float:
        """The seconds by which a clock that began then has waited for this player."""
        return min(self.chairs[seat].holds.seconds(since, self.now), self.options.typing_seconds)

    def extension(self, seat: int, since: float) -> float:
        """The seconds by which that clock will have waited, if the player goes on as they are."""
        typing = self.chairs[seat].holds.since is not None
        return self.options.typing_seconds if typing else self.held(seat, since)

    def elapsed(self, seat: int, since: float) -> float:
        """The seconds since then that count against this player."""
        return self.now - since - self.held(seat, since)

    def began(self, seat: int) -> float:
        """When this player began what they are sending, as far back as a clock would wait for them."""
        since = self.chairs[seat].holds.since
        return self.now if since is None else max(since, self.now - self.options.typing_seconds)

    def note(self, kind: str, seat: int | None, card: Card | None = None, words: str = "") -> Happening:
        """Add to the history that rules read."""
        happening = Happening(kind, seat, card, words, self.now, self.turns)
        self.history.append(happening)
        self.happenings += 1
        if len(self.history) > _HISTORY:
            del self.history[0]
        return happening

    def as_cards(self, names: Iterable[str]) -> tuple[Card, ...]:
        """Cards that lie face down, for rules to read. A bot's copy of the game does not know them all."""
        return tuple(CARDS[name] for name in names)

    def playable(self, seat: int) -> tuple[Card, ...]:
        """The cards that a player could lay on their turn. `Engine` does it, as it takes the rules."""
        raise NotImplementedError

    def apply_effects(self, rulings: list[Ruling], occasion: Occasion) -> None:
        """Apply effects. `Engine` does it.

        Rules react to what the mechanisms do, and their effects set the mechanisms going again. This is the
        one place where that loop closes, so that no mechanism has to import the effects that use it.
        """
        raise NotImplementedError

    def start_vetting(self, draft: Invention, rule: object) -> None:
        """Send a player's rule to a worker. `Mao` does it, as it takes the rule builder."""
        raise NotImplementedError
