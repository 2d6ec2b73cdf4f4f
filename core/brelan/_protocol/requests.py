"""What a client may ask. A request's `type` is its class name in snake case."""

import re
from typing import Any

from attrs import field, frozen

PROTOCOL = 1


@frozen
class Hello:
    """The first request. With `text`, each event also comes as a sentence in `language`.

    `player_key` is a random secret that the client keeps. It opens that player's seats, on any device.
    """

    protocol: int
    name: str
    language: str = "en"
    text: bool = False
    password: str | None = field(default=None, repr=False)
    player_key: str | None = field(default=None, repr=False)


@frozen
class Games:
    """List the installed games."""


@frozen
class PreviewRule:
    """Ask a game what it makes of a rule that is being written: its data in `rule`, or a `file` in base64."""

    game: str
    rule: dict[str, Any] | None = None
    file: str | None = None


@frozen
class Tables:
    """List the public tables, or all of them with the server's admin token."""

    host_token: str | None = field(default=None, repr=False)


@frozen
class MyTables:
    """List the tables at which this player's key has a seat or is the host."""


@frozen
class Results:
    """List this player's finished games, or with the server's admin token everyone's, latest first."""

    host_token: str | None = field(default=None, repr=False)
    before: int | None = None


@frozen
class RuleChoice:
    name: str
    params: dict[str, Any] = field(factory=dict)


@frozen
class Create:
    """Open a table, without sitting at it. `seats` is the most it will hold; `rules` add to the preset."""

    game: str
    seats: int | None = None
    preset: str | None = None
    rules: list[str | RuleChoice] = field(factory=list)
    options: dict[str, Any] = field(factory=dict)
    private: bool = False
    key: str | None = field(default=None, repr=False)


@frozen
class Join:
    """Take one's own seat, by its `token` or by one's key, or else a new one.

    A seat's older connection is told, and leaves the table. `seat` chooses where to sit, before the start.
    With `another`, a key that has a seat here takes one more.
    """

    table: str
    token: str | None = field(default=None, repr=False)
    since: int | None = None
    key: str | None = field(default=None, repr=False)
    reads: bool = False
    seat: int | None = None
    another: bool = False


@frozen
class FindSeat:
    """Ask which seat this `token` would open, or without one this player's key. Nothing changes."""

    table: str
    token: str | None = field(default=None, repr=False)


@frozen
class Rename:
    """Change one's name at the table, before the start."""

    name: str


@frozen
class Watch:
    """Follow a table as a spectator."""

    table: str
    since: int | None = None


@frozen
class Leave:
    """Leave the table. Before the start this frees the seat, unless `keep`; after it, the seat is kept."""

    keep: bool = False


@frozen
class Act:
    """Make a move: one of the view's `actions`, filled in."""

    action: dict[str, Any]
    n: int | None = None


@frozen
class Chat:
    """Say something. A spectator's words reach only spectators."""

    text: str


@frozen
class Typing:
    """The player has begun to type or to fill in a form, or has stopped. An action or a line also ends it."""

    on: bool = True


@frozen
class Hint:
    """Ask what the best bot would do with what this seat knows. The table is told of the asking."""


@frozen
class Ping:
    """Answered after all that the connection's table has committed."""


@frozen
class Rules:
    """List a game's rules that are installed now. Where rules are secret, only for a table's host."""

    game: str
    table: str | None = None
    host_token: str | None = field(default=None, repr=False)


@frozen
class Replay:
    """Read a finished game page by page: as `seat` saw it, as a spectator did, or with everything `open`.

    Anything but a spectator's replay needs the `token` of one of the table's seats, or its host's.
    """

    table: str
    token: str | None = field(default=None, repr=False)
    seat: int | None = None
    open: bool = False
    after: int = 0
    views: bool = False


@frozen
class ReplayHint:
    """Ask what the best bot would have done for `seat`, after this `step` of a finished game."""

    table: str
    seat: int
    step: int
    token: str | None = field(default=None, repr=False)


@frozen
class AsHost:
    """A host who said `hello` with their key needs no token."""

    table: str
    host_token: str | None = field(default=None, repr=False, kw_only=True)


@frozen
class Start(AsHost):
    """Start the game. With `fill`, bots first take the seats that are empty."""

    fill: bool = False


@frozen
class Close(AsHost):
    """End the game."""


@frozen
class Pause(AsHost):
    """Stop the clocks and the moves."""


@frozen
class Resume(AsHost):
    """Play on after a pause."""


@frozen
class AddBot(AsHost):
    """Seat a bot."""

    level: str | None = None
    seat: int | None = None


@frozen
class SwapSeats(AsHost):
    """Before the start, have two players change places. Either seat may be empty."""

    seat: int
    other: int


@frozen
class ShuffleSeats(AsHost):
    """Before the start, draw lots for the seats that are taken."""


@frozen
class Lock(AsHost):
    """Give no new seat, or with `locked` false give them again."""

    locked: bool = True


@frozen
class KeptOut(AsHost):
    """List those who were removed, and may not come back."""


@frozen
class Readmit(AsHost):
    """Let someone who was removed come in again."""

    name: str


@frozen
class TableRules(AsHost):
    """List the preset's rules and those that the host loaded."""


@frozen
class LoadRule(AsHost):
    """Load the installed version of a rule, or a rule file under that name.

    A file comes as its text, in `source`, or as its bytes in base64, in `file`.
    """

    rule: str
    params: dict[str, Any] | None = None
    source: str | None = None
    file: str | None = None


@frozen
class UnloadRule(AsHost):
    """Take a rule off the table."""

    rule: str


@frozen
class FiredRules(AsHost):
    """Ask which of the host's rules fired on the last moves. Players' rules stay secret."""


@frozen
class SetOptions(AsHost):
    """Change options that are marked `live`, such as the clocks."""

    options: dict[str, Any]


@frozen
class Remove(AsHost):
    """Send a bot away, or a player for good. In a game that needs every seat, a bot takes a player's."""

    seat: int


@frozen
class Mute(AsHost):
    """Silence a player, or let them speak again."""

    seat: int
    muted: bool = True


@frozen
class SeatToken(AsHost):
    """Issue a link to a bot's seat, or to that of a player who is away. With `once`, it works only once."""

    seat: int
    once: bool = False


@frozen
class HandOver(AsHost):
    """Make a connected player the host. They get a new host token in a notice; the old one stops working."""

    seat: int


@frozen
class Rematch(AsHost):
    """End this game and open a table with the same people, bots, options, rules and tokens."""


@frozen
class HostActions(AsHost):
    """List the game's own offers to its host, such as taking back a penalty."""


@frozen
class HostAct(AsHost):
    """Take one of the host's offers."""

    action: dict[str, Any]


REQUESTS: dict[str, type] = {
    re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower(): cls
    for cls in list(globals().values())
    if isinstance(cls, type) and cls.__module__ == __name__ and cls not in (AsHost, RuleChoice)
}
