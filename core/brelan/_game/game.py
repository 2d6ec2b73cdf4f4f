"""What a game is: an attrs class whose fields are its state, and whose methods are its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Generic, TypeVar, get_args

from brelan._errors import Illegal
from brelan._game.bot import RANDOM_BOT, Bot
from brelan._game.offers import Action, Offer, any_move
from brelan._game.options import Options, Preset
from brelan._game.parts import cards_in, hidden_from, private_parts, public_parts, uses_kit
from brelan._game.table import Table
from brelan._rules.rule import Rule, RuleSpec
from brelan._text import Text

Event = dict[str, Any]
View = dict[str, Any]
OptionsT = TypeVar("OptionsT", bound=Options)

_NO_DATA_RULES = Text("This game takes no rule files.", "Ce jeu n’accepte pas de fichier de règle.")


class Game(Generic[OptionsT]):
    """Subclass `Game[YourOptions]` with `@attrs.define`, and give each field a type and a default.

    The fields are saved and restored for you. A game must do the same thing when given the same moves, so
    its chance comes from `table.random` and its time from `table.now`. Only `start`, `offers` and `act`
    are required.
    """

    __slots__ = ("options", "table")
    table: Table
    options: OptionsT

    title: ClassVar[Text]
    seats: ClassVar[tuple[int, int]]
    """The fewest and the most players."""
    partnerships: ClassVar[int] = 0
    """How many teams there are, if players have partners. These sit alternately: 0 and 2 against 1 and 3."""
    blurb: ClassVar[Text | None] = None
    """One sentence for the game's tile in the lobby."""
    cover: ClassVar[Sequence[str]] = ()
    """Up to three cards for that tile. Any other short text is drawn on a blank card."""
    how_to_play: ClassVar[Sequence[Text]] = ()
    """The rules, a paragraph each, for players to read at the table."""
    texts: ClassVar[Mapping[str, Text | Callable[[Event], Text]]] = {}
    """A sentence for each kind of event, or a function that chooses it."""
    labels: ClassVar[Mapping[str, Text]] = {}
    """Display names for the game's own words: action types, phases, piles, view keys, choices."""
    per_seat: ClassVar[Sequence[str]] = ()
    """View keys, besides `counts` and `scores`, with one value per seat: clients show them by each player."""
    presets: ClassVar[Mapping[str, Preset]] = {}
    """The first is the default."""
    quick_preset: ClassVar[str | None] = None
    """The preset for a newcomer's one-click game, if it is not the default."""
    hurried: ClassVar[Mapping[str, Any]] = {}
    """The options with which a table never waits or ends, for `brelan bench`."""
    hooks: ClassVar[ModuleType | type | None] = None
    """The module that holds the hookspecs of the game's rules."""
    bots: ClassVar[Mapping[str, Bot]] = {"random": RANDOM_BOT}
    """By level. The first is the default, and stands in for people. A game on the kit also gets `search`."""
    best_bot: ClassVar[str | None] = None
    """The level that gives hints, if it is not the last of `bots`."""
    search_effort: ClassVar[float] = 1
    """How long the level `search` thinks: 2 is twice the usual. With 0, the game does without that level."""
    renderer: ClassVar[Path | None] = None
    """A folder with a `renderer.js` for the browser."""
    rule_template: ClassVar[Path | None] = None
    """A folder with the `rule.py.tmpl` and `test_rule.py.tmpl` that `brelan new rule` starts from."""
    numbered_rule_prefix: ClassVar[str | None] = None
    """How the names begin of the rule files that the game numbers. Two of one name are both kept."""
    secret_rules: ClassVar[bool] = False
    """Whether the rules in force are kept from the players."""
    rules_wait: ClassVar[bool] = False
    """Whether a change of rules waits for the game to call `table.rules.bind()`."""
    out_of_turn: ClassVar[bool] = False
    """Whether `offers` is also asked of seats that do not have the turn."""
    drop_in: ClassVar[bool] = False
    """Whether players come and go during a game. If not, a bot holds the seat of one who is away."""
    version: ClassVar[int] = 1
    """Raise it when the fields change, and write `migrate`."""
    advisory_events: ClassVar[Sequence[str]] = ()
    """Kinds of event that only advise a player. A journal still replays after their contents have changed."""
    moved_jobs: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}
    """Job functions that have moved, by the `module:name` under which a stored table may still want them."""

    # Playing

    def start(self) -> None:
        """Deal, and give the turn. Unless the game is `drop_in`, the seats are 0 to n-1 for good."""
        raise NotImplementedError

    def offers(self, seat: int) -> Sequence[Offer]:
        """What this seat may do now. It is sent to the seat, so it must depend on nothing hidden from it."""
        raise NotImplementedError

    def act(self, seat: int, action: Action) -> None:
        """Make a move. It fits an offer, and holds that offer's keys; text that was left out is ""."""
        raise NotImplementedError

    def public_view(self) -> View:
        """What everyone sees. It may set `phase`, and replace `turn` or any key of the kit's."""
        return {}

    def private_view(self, seat: int) -> View:
        """What only this seat sees, under other keys than the public view's."""
        return {}

    def explain(self, seat: int, action: Action) -> Text | None:
        """Why an action that fits no offer is refused. None leaves it to a general sentence."""
        return None

    def understand(self, seat: int, action: Action) -> Action | None:
        """For an action that fits no offer: the offered action that it stands for, if there is one."""
        return None

    def chat(self, seat: int, words: str) -> None:
        """A player says something while the game runs."""
        self.table.emit("chat", seat=seat, words=words)

    def guess_secrets(self, seat: int) -> None:
        """For bots that search: replace what this seat has not seen with a guess, from `table.random`.

        It is called on a copy, whose places have been dealt again, so it is needed only for other secrets.
        The guess must owe nothing to the real ones. A game that has this method has the level `search`.
        """

    # Time

    def timer(self, name: str) -> None:
        """A timer from `table.clocks.set` has run out."""

    def timed_out(self, seat: int) -> None:
        """This seat's `turn_seconds` have run out."""
        self.table.stand_in(seat)

    def simple_move(self, seat: int) -> Action | None:
        """The move made for a bot that failed."""
        return any_move(self.offers(seat)) if seat in self.table.turn else None

    def job_done(self, name: str, result: Any) -> None:
        """A job from `table.start_job` has ended. The result is None if it failed."""

    def closing(self) -> None:
        """The game is about to finish, by `table.finish()` or at the host's word."""

    # Coming and going

    def joined(self, seat: int) -> None:
        """Someone sat down during a `drop_in` game."""

    def away(self, seat: int) -> None:
        """A player left, or lost their connection `away_seconds` ago. The seat is still theirs."""

    def back(self, seat: int) -> None:
        """A player who was away has returned."""

    def presence_changed(self, seat: int) -> None:
        """A player's `typing` or `dropped` has changed. An action or a line ends `typing` with no call.

        Only a game that has this method is told who types. It asks clients with a view key `typing`.
        """

    def gone(self, seat: int) -> None:
        """A seat of a `drop_in` game is being given up for good. It leaves the turn order afterwards."""

    @classmethod
    def name_forms(cls, name: str) -> Iterable[str]:
        """For a game that reads names in speech: each way in which it may take this one.

        Two names that share a form count as the same, so the later one is numbered. The core already does
        that for names that differ only in case, accents, punctuation or lookalike letters.
        """
        return ()

    # The host

    def host_offers(self) -> Sequence[Offer]:
        """What the host may do in this game. The host may be playing: show nothing hidden."""
        return ()

    def host_act(self, action: Action) -> None:
        """Do what the host chose from `host_offers`."""

    # House rules

    def rule_added(self, rule: Rule) -> None:
        """A rule was loaded during the game."""

    def rule_removed(self, rule: Rule, failed: bool) -> None:
        """A rule was unloaded during the game. One that failed is gone at once, even with `rules_wait`."""

    @classmethod
    def parse_rule(cls, source: str) -> dict[str, Any]:
        """Turn the text of a rule file into data for `build_rule`, or raise `Illegal`."""
        raise Illegal(_NO_DATA_RULES)

    @classmethod
    def build_rule(cls, data: dict[str, Any]) -> object:
        """Turn data into a plugin: an object with hooks, like a rule's module."""
        raise Illegal(_NO_DATA_RULES)

    @classmethod
    def vet_rule(cls, rule: RuleSpec, others: Sequence[RuleSpec], options: OptionsT) -> None:
        """Raise `Illegal` to turn down a host's rule file. This runs in a worker, and may take seconds."""

    @classmethod
    def preview_rule(cls, draft: dict[str, Any]) -> dict[str, Any]:
        """What to show someone who is writing a rule, as plain data or `Text`. It may raise `Illegal`.

        This runs in a worker, for any client and away from every table: nothing is journaled.
        """
        raise Illegal(_NO_DATA_RULES)

    # Checking and upgrading

    @classmethod
    def check_options(cls, options: OptionsT) -> None:
        """Raise `Illegal` for options that cannot work, such as a `deal` with a card in it twice."""

    @classmethod
    def migrate(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the saved fields of `version` into those of `version + 1`."""
        raise NotImplementedError(f"{cls.__name__} has no migration from version {version}")

    def cards(self) -> Iterable[str]:
        """Every card, wherever it lies now, so that `brelan check` can tell if one is lost or doubled.

        Cards that lie in the kit's places are counted without it.
        """
        return cards_in(self)

    def pack(self) -> Iterable[str] | None:
        """What `cards` should come to. None: the same as when the game started."""
        return None

    def secrets(self, seat: int | None) -> Iterable[str] | None:
        """The cards that must not reach this seat (None: a spectator) now. None: all that were not shown.

        The kit's places know this by themselves.
        """
        return hidden_from(self, seat) if uses_kit(self.__class__) else None


def public_view(game: Game[Any]) -> View:
    """What everyone sees: the game's parts, and over them its own view."""
    if not uses_kit(game.__class__):
        return game.public_view()
    return public_parts(game, game.table, game.partnerships) | game.public_view()


def private_views(game: Game[Any]) -> Callable[[int], View]:
    """What gives each seat's own view, in the same way."""
    if not uses_kit(game.__class__):
        return game.private_view
    return lambda seat: private_parts(game, seat) | game.private_view(seat)


def options_class(game: type[Game[Any]]) -> type[Options]:
    """The class named in `Game[...]`."""
    for cls in game.__mro__:
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Options):
                    return argument
    return Options
