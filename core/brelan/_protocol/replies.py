"""What the server sends. `OKS` says what each request's `ok` carries; a field that is None is left out."""

from typing import Any, Literal

from attrs import frozen

from brelan._errors import Code
from brelan._table.result import GameResult
from brelan._text import Text

Schema = dict[str, Any]


@frozen
class Error:
    """A refusal. Only `bad_frame` comes without an `id`, and the connection then closes."""

    code: Code
    message: str
    id: int | None = None


@frozen
class Update:
    """What changed for this viewer. Merge `view` into your copy, or with `full` replace it."""

    events: list[dict[str, Any]]
    view: dict[str, Any]
    seq: int | None = None
    full: bool = False


@frozen
class Notice:
    """For one connection, outside the table's events.

    `fault`: to a connection at the table that has shown the host token, when a plugin fails.
    `host`: you are now the host, with this `host_token`.
    `unseated`: this connection is no longer at the table; do not join again by yourself.
    `moves_lost`: the table has gone back, as the store lost its last steps.
    """

    kind: Literal["fault", "host", "unseated", "moves_lost"]
    table: str
    message: Text
    rule: str | None = None
    host_token: str | None = None


@frozen
class Welcome:
    """`player_id` is what others see of a `player_key`."""

    protocol: int
    server: str
    limits: dict[str, float]
    player_id: str | None = None


@frozen
class Named:
    name: str
    title: Text


@frozen
class PresetListing:
    name: str
    title: Text
    options: dict[str, Any]
    rules: list[str] | None = None


@frozen
class GameListing:
    """`options` maps each name to its JSON Schema. The first preset and the first bot are the defaults."""

    name: str
    title: Text
    seats: list[int]
    options: dict[str, Schema]
    presets: list[PresetListing]
    labels: dict[str, Text]
    bots: list[Named]
    secret_rules: bool
    drop_in: bool
    per_seat: list[str]
    quick_preset: str | None = None
    renderer: str | None = None
    blurb: Text | None = None
    cover: list[str] | None = None
    how_to_play: list[Text] | None = None
    partnerships: int | None = None
    hints: bool | None = None


@frozen
class LobbyLink:
    path: str
    title: Text


@frozen
class GameList:
    """`links` lead to the pages of the server's plugins."""

    games: list[GameListing]
    links: list[LobbyLink] | None = None


@frozen
class TableListing:
    """`phase` is `waiting`, `playing` or `finished`; `open` says whether a new player could sit down."""

    table: str
    game: str
    phase: str
    players: list[str]
    capacity: int
    open: bool
    private: bool
    trouble: str | None = None
    rematch: str | None = None


@frozen
class TableList:
    tables: list[TableListing]


@frozen
class ResultList:
    """If there may be more, ask again with `before` set to `next`."""

    results: list[GameResult]
    next: int | None = None


@frozen
class Created:
    table: str
    host_token: str


@frozen
class Joined:
    """There is no `token` when the player's key opened the seat."""

    seat: int
    n: int
    token: str | None = None


@frozen
class FoundSeat:
    """`link`: the token is the host's link to the seat of `name`. `host`: the key is the host's."""

    seat: int | None = None
    name: str | None = None
    link: bool | None = None
    host: bool | None = None


@frozen
class Names:
    names: list[str]


@frozen
class Acted:
    duplicate: bool | None = None


@frozen
class Advice:
    """`action` can be sent as it is in `act`, and `text` tells it in a sentence."""

    action: dict[str, Any]
    text: Text


@frozen
class Seated:
    seat: int


@frozen
class InstalledRule:
    name: str
    pack: str
    version: str
    summary: Text
    params: Schema


@frozen
class InstalledRules:
    rules: list[InstalledRule]


@frozen
class LoadedRule:
    name: str
    pack: str
    version: str
    params: dict[str, Any]
    fault: str | None = None


@frozen
class LoadedRules:
    """`trouble` says why the table paused by itself."""

    rules: list[LoadedRule]
    trouble: str | None = None


@frozen
class Loaded:
    """`rule` is the name that a file got, if not the one asked for. `replaced`: another file had its name."""

    version: str
    rule: str | None = None
    replaced: bool | None = None


@frozen
class RulePreview:
    preview: dict[str, Any]


@frozen
class FiredMove:
    """A move, as the sentence of its first public event."""

    text: str
    rules: list[str]


@frozen
class FiredMoves:
    moves: list[FiredMove]


@frozen
class Issued:
    token: str


@frozen
class NextTable:
    table: str


@frozen
class HostOffers:
    actions: list[dict[str, Any]]


@frozen
class ReplayStep:
    """Each event has `text`, and in an open replay `to` if it was for some seats only.

    With `views`, `view` is what changed, or with `full` all of it. In an open replay, `seats` has
    what changed in each seat's own view. A step that can no longer be made again has neither.
    """

    step: int
    at: float
    events: list[dict[str, Any]]
    view: dict[str, Any] | None = None
    seats: list[dict[str, Any]] | None = None
    full: bool | None = None


@frozen
class ReplayPage:
    """If there is more, ask again with `after` set to `next`."""

    game: str
    steps: list[ReplayStep]
    next: int | None = None


OKS: dict[str, type] = {
    "hello": Welcome,
    "games": GameList,
    "tables": TableList,
    "my_tables": TableList,
    "results": ResultList,
    "find_seat": FoundSeat,
    "kept_out": Names,
    "create": Created,
    "join": Joined,
    "act": Acted,
    "hint": Advice,
    "add_bot": Seated,
    "rules": InstalledRules,
    "preview_rule": RulePreview,
    "table_rules": LoadedRules,
    "load_rule": Loaded,
    "fired_rules": FiredMoves,
    "seat_token": Issued,
    "rematch": NextTable,
    "host_actions": HostOffers,
    "replay": ReplayPage,
    "replay_hint": Advice,
}
