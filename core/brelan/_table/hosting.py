"""The commands that run a table: starting and stopping it, and changing its options and rules."""

from typing import Any, NamedTuple

import attrs

from brelan._errors import Refused
from brelan._game.offers import Action, match, mismatch
from brelan._game.rule import RuleSpec
from brelan._table.clocks import TURN
from brelan._table.commands import OVER, Command, game_in_play
from brelan._table.rules import FormerRule
from brelan._table.seating import close_ranks
from brelan._table.sitting import Sitting
from brelan._text import Text, unknown
from brelan._typed import from_saved

_TOO_FEW = Text(
    "{game} needs at least {fewest} players, and has {seated}. Add a bot or wait for a friend.",
    "Il faut au moins {fewest} joueurs ({game}), et il y en a {seated}. Ajoutez un robot ou attendez un ami.",
)


def _not_over(sitting: Sitting) -> None:
    if sitting.state.phase == "finished":
        raise Refused("bad_request", OVER)


def hosts_rules(sitting: Sitting) -> list[FormerRule]:
    """The rules that the host may know of, each with its fault if it failed."""
    rules = sitting.table.rules
    known = [FormerRule(rule.spec, None) for rule in rules._loaded.values()] + rules._former
    return sorted((rule for rule in known if rule.spec.author is None), key=lambda rule: rule.spec.name)


def kept_params(sitting: Sitting, name: str) -> dict[str, Any]:
    """What a rule that is loaded again keeps of its parameters: those that its installed version has."""
    rules = sitting.table.rules
    known = next((rule.params.get("properties", ()) for rule in rules.installed() if rule.name == name), ())
    loaded = next((rule.spec.params for rule in hosts_rules(sitting) if rule.spec.name == name), {})
    return {key: value for key, value in loaded.items() if key in known}


class Start(NamedTuple):
    def check(self, sitting: Sitting) -> Command:
        _not_over(sitting)
        game, seated = sitting.game_class, len(sitting.table.seats)
        if sitting.running:
            raise Refused("bad_request", Text("The game has already started.", "La partie a déjà commencé."))
        if seated < game.seats[0]:
            raise Refused(
                "bad_request", _TOO_FEW.format(game=game.title, fewest=game.seats[0], seated=seated)
            )
        return self

    def apply(self, sitting: Sitting) -> None:
        state, table = sitting.state, sitting.table
        close_ranks(sitting)
        state.phase, state.turn.order = "playing", table.seats
        table.rules.bind()
        table.emit("started", players=[player.name for player in state.players])
        sitting.seat_game(game := sitting.game_class())
        game.start()
        for seat in table.seats:
            if state.players[seat].away and sitting.running:
                game.away(seat)


class Close(NamedTuple):
    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.finish()


class Pause(NamedTuple):
    """`trouble` is for the host, when the table stopped by itself."""

    paused: bool
    trouble: str | None = None

    def check(self, sitting: Sitting) -> Command:
        _not_over(sitting)
        return self

    def apply(self, sitting: Sitting) -> None:
        if sitting.state.paused != self.paused:
            sitting.table.emit("paused" if self.paused else "resumed")
        sitting.state.paused, sitting.state.trouble = self.paused, self.trouble


class Rewind(NamedTuple):
    """Marks that the `steps` before it in the journal could not be replayed, and no longer count."""

    steps: int
    trouble: str

    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.table.emit("rewound", steps=self.steps)
        Pause(True, self.trouble).apply(sitting)


class SetOptions(NamedTuple):
    options: dict[str, Any]

    def check(self, sitting: Sitting) -> Command:
        _not_over(sitting)
        sitting.read_options(sitting.state.options | self.options)
        live = [field.name for field in attrs.fields(type(sitting.options)) if field.metadata.get("live")]
        for name in self.options:
            if name not in live:
                raise Refused(
                    "bad_request", f"`{name}` is fixed at creation. These can change: {', '.join(live)}."
                )
        return self

    def apply(self, sitting: Sitting) -> None:
        state = sitting.state
        state.options = state.options | self.options
        sitting.options = sitting.read_options(state.options)
        if game := sitting.running:
            game.options = sitting.options
            if "turn_seconds" in self.options and state.turn.timed and TURN not in state.clocks.frozen:
                sitting.table.turn.start_clock()


class HostAct(NamedTuple):
    action: Action

    def check(self, sitting: Sitting) -> Command:
        offers = game_in_play(sitting).host_offers()
        if action := match(offers, self.action):
            return HostAct(action)
        raise Refused("illegal_action", mismatch(offers, self.action))

    def apply(self, sitting: Sitting) -> None:
        game_in_play(sitting).host_act(self.action)


class NewHost(NamedTuple):
    token: bytes

    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.state.host = self.token


class Rematch(NamedTuple):
    table: str

    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.finish()
        sitting.state.rematch = self.table
        sitting.table.emit("rematch", table=self.table)


class LoadRule(NamedTuple):
    spec: dict[str, Any]

    def check(self, sitting: Sitting) -> Command:
        _not_over(sitting)
        sitting.table.rules._check_for_host(from_saved(self.spec, RuleSpec))
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.table.rules.load(from_saved(self.spec, RuleSpec))
        if not sitting.running:
            sitting.table.rules.bind()


class UnloadRule(NamedTuple):
    name: str

    def check(self, sitting: Sitting) -> Command:
        _not_over(sitting)
        names = [rule.spec.name for rule in hosts_rules(sitting)]
        if self.name not in names:
            raise Refused("not_found", unknown("loaded rule", self.name, names))
        return self

    def apply(self, sitting: Sitting) -> None:
        rules = sitting.table.rules
        loaded = rules._loaded.get(self.name)
        if loaded is not None and loaded.spec.author is None:
            rules.unload(self.name)
        elif sitting.running and self.name in rules._hosts_names():
            sitting.table.emit("rule_removed")  # a player's rule replaced it, and the host must not find out
        rules._forget(self.name)
        if not sitting.running:
            rules.bind()


class DropRules(NamedTuple):
    """Unloads rules that failed. Each fault is a rule's name and what it did."""

    faults: list[tuple[str, str]]

    def check(self, sitting: Sitting) -> Command:
        return self

    def apply(self, sitting: Sitting) -> None:
        sitting.table.rules._drop(self.faults)
