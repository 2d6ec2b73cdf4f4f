"""The stored form of a table. Fields may be added, with defaults; none may change its name or meaning.

A table's `phase` only goes forward:

    waiting     people sit down and leave; there is no game object yet
    playing     from `Start`; the game is called, and its clocks run
    finished    from `table.finish()` or the host's word; people may still come, look and chat

`paused` may hold in the first two. It stops the clocks, the bots and the moves. `trouble` says why, when
the table paused by itself.
"""

from typing import Any, Literal

from attrs import define, field, frozen

from brelan._game.clocks import ClockState
from brelan._game.table import SPECTATORS as SPECTATORS
from brelan._game.table import Player
from brelan._game.turn import TurnState
from brelan._rules.rule_set import RulesState
from brelan._text import Text

Role = Literal["host", "acting", "former"]
"""What a seat's player has to do with running the table. hosts.py has the states."""


@frozen
class Link:
    """The host's link to a seat, until it is opened."""

    token: bytes
    once: bool


@define
class Ticket:
    """The core's own notes on a seat, which a game does not see."""

    token: bytes = b""
    """The hash of the token that opens the seat."""
    connected: bool = False
    n: int = 0
    """How many of its player's actions were accepted."""
    stand_in: bool = False
    """Whether a bot is to make its next move."""
    id: str = ""
    """That of the player's key, which opens the seat too."""
    mark: str = ""
    """What their latest connection is known by: see door.py."""
    left_at: float = 0
    """When that connection ended."""
    role: Role | None = None
    acting_token: bytes = b""
    """The hash of the host token of a player who acts as host."""
    link: Link | None = None
    token_is_link: bool = False
    """Whether the host has seen `token`, so that the table must be told of each use."""
    owner: "Owner | None" = None
    holders: int = 0
    """How many people have had the seat by a link."""

    @property
    def marks(self) -> list[str]:
        return sorted({self.id, self.mark} - {""})

    @property
    def runs_the_table(self) -> bool:
        return self.role in ("host", "acting")

    def for_another(self, token: bytes, id: str, mark: str) -> "Ticket":
        """The same seat, with nothing of the person who had it."""
        return Ticket(token, n=self.n, stand_in=self.stand_in, id=id, mark=mark, holders=self.holders)


@define
class Owner:
    """The person whose seat was lent, as they are to find it again."""

    name: str
    muted: bool
    holder: int
    token: bytes
    token_is_link: bool
    id: str
    mark: str
    role: Role | None

    @classmethod
    def of(cls, player: Player, ticket: Ticket) -> "Owner":
        role = None if ticket.role == "acting" else ticket.role
        return cls(
            player.name,
            player.muted,
            player.holder,
            ticket.token,
            ticket.token_is_link,
            ticket.id,
            ticket.mark,
            role,
        )


@frozen
class Removed:
    name: str
    marks: list[str]


@define
class Job:
    """Slow work that a game asked for, and that has not ended."""

    number: int
    function: str
    """As `module:name`. A game that moves the function lists this in its `moved_jobs`."""
    data: bytes


@define
class Reading:
    """A timer that waits for people to read the table, and the seats of those who still are."""

    timer: str
    seats: list[int]
    label: Text | None = None


@define
class TableState:
    code: str
    game: str
    secret: bytes
    """What every shuffle comes from."""
    host: bytes
    """The hash of the host's token."""
    capacity: int
    options: dict[str, Any]
    preset: str | None = None
    private: bool = False
    phase: Literal["waiting", "playing", "finished"] = "waiting"
    paused: bool = False
    trouble: str | None = None
    rematch: str | None = None
    at: float = 0
    """The time of the last step. Unlike the game's clocks, it runs on through a pause."""
    draws: int = 0
    """How often the game has drawn on its chance."""
    players: list[Player] = field(factory=list)
    tickets: list[Ticket] = field(factory=list)
    turn: TurnState = field(factory=TurnState)
    clocks: ClockState = field(factory=ClockState)
    rules: RulesState = field(factory=RulesState)
    jobs: dict[str, Job] = field(factory=dict)
    jobs_started: int = 0
    reading: Reading | None = None
    winners: list[int] | None = None
    """Those that `table.finish` announced."""
    cut_short: bool = False
    """Whether the host ended the game."""
    spectator_lines: int = 0
    """How many lines its spectators have said."""
    game_version: int = 1
    game_state: dict[str, Any] | None = None
    played_version: int | None = None
    """The version of the game that made the last step. None: the same as `game_version`."""
    host_id: str = ""
    """That of the host's key, which serves as their token does."""
    host_sat: bool = False
    host_left_at: float | None = None
    locked: bool = False
    removed: list[Removed] = field(factory=list)
    muted: list[str] = field(factory=list)
    """The marks of those who are muted, in whatever seat they take."""
    seats_chosen: bool = False
    """Whether anyone has chosen where a player sits."""
    past_names: list[tuple[float, int, str]] = field(factory=list)
    """Each time, since the start, at which a seat changed names: with the seat, and the name that it had."""
