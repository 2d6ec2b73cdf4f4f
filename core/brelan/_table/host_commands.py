"""The commands that run a table: starting and stopping it, and changing its options and rules."""

from typing import Any, NamedTuple

import attrs

from brelan._bounds import bounds_lifted
from brelan._errors import Refused
from brelan._game.clocks import TURN
from brelan._game.offers import Action, match, mismatch
from brelan._rules.rule import RuleSpec
from brelan._table.command import OVER, Command, game_in_play
from brelan._table.model import TableModel
from brelan._table.seating import close_ranks, seat_bot
from brelan._text import Text, no_such
from brelan._typed import from_saved

_TOO_FEW = Text(
    "{game} needs at least {fewest} players, and has {seated}. Add a bot or wait for a friend.",
    "Il faut au moins {fewest} joueurs ({game}), et il y en a {seated}. Ajoutez un robot ou attendez un ami.",
)


def _not_over(model: TableModel) -> None:
    if model.state.phase == "finished":
        raise Refused("bad_request", OVER)


class Start(NamedTuple):
    """With `fill`, bots first take the empty seats. That is one step, so a refusal leaves none seated."""

    fill: bool = False

    def check(self, model: TableModel) -> Command:
        _not_over(model)
        game = model.game_class
        seated = model.state.capacity if self.fill else len(model.table.seats)
        if model.running:
            raise Refused("bad_request", Text("The game has already started.", "La partie a déjà commencé."))
        if seated < game.seats[0]:
            raise Refused(
                "bad_request", _TOO_FEW.format(game=game.title, fewest=game.seats[0], seated=seated)
            )
        return self

    def apply(self, model: TableModel) -> None:
        while self.fill and len(model.table.seats) < model.state.capacity:
            seat_bot(model.default_bot).apply(model)
        close_ranks(model)
        begin(model)


def begin(model: TableModel) -> None:
    state = model.state
    table = model.table
    state.phase = "playing"
    state.turn.order = table.seats
    table.rules.bind()
    table.emit("started", players=[player.name for player in state.players])
    game = model.game_class()
    model.attach_game(game)
    game.start()
    for seat in table.seats:
        if state.players[seat].away and model.running:
            game.away(seat)


class Close(NamedTuple):
    def check(self, model: TableModel) -> Command:
        return self

    def apply(self, model: TableModel) -> None:
        model.state.cut_short |= model.running is not None
        model.finish()


class Pause(NamedTuple):
    """`trouble` is for the host, when the table stopped by itself."""

    paused: bool
    trouble: str | None = None

    def check(self, model: TableModel) -> Command:
        _not_over(model)
        return self

    def apply(self, model: TableModel) -> None:
        if model.state.paused != self.paused:
            model.table.emit("paused" if self.paused else "resumed")
        model.state.paused = self.paused
        model.state.trouble = self.trouble


class Rewind(NamedTuple):
    """Marks that the `steps` before it in the journal could not be replayed, and no longer count."""

    steps: int
    trouble: str

    def check(self, model: TableModel) -> Command:
        return self

    def apply(self, model: TableModel) -> None:
        model.table.emit("rewound", steps=self.steps)
        Pause(True, self.trouble).apply(model)


class MovesLost(NamedTuple):
    """Marks that the players had seen steps after the one before it, which the store then lost."""

    def check(self, model: TableModel) -> Command:
        return self

    def apply(self, model: TableModel) -> None:
        model.table.emit("moves_lost")


class SetOptions(NamedTuple):
    options: dict[str, Any]

    def check(self, model: TableModel) -> Command:
        _not_over(model)
        model.read_options(self.options)
        live = [field.name for field in attrs.fields(type(model.options)) if field.metadata.get("live")]
        for name in self.options:
            if name not in live:
                raise Refused(
                    "bad_request",
                    Text(
                        "`{name}` is fixed at creation. These can change: {others}.",
                        "`{name}` est fixé à la création. Ceux-ci peuvent changer : {others}.",
                    ).format(name=name, others=", ".join(live)),
                )
        return self

    def apply(self, model: TableModel) -> None:
        state = model.state
        with bounds_lifted():
            model.options = model.read_options(self.options)
        state.options = state.options | self.options
        if game := model.running:
            game.options = model.options
            if "turn_seconds" in self.options and state.turn.timed and TURN not in state.clocks.frozen:
                model.table.turn.start_clock()


class HostAct(NamedTuple):
    action: Action

    def check(self, model: TableModel) -> Command:
        offers = game_in_play(model).host_offers()
        if action := match(offers, self.action):
            return HostAct(action)
        raise Refused("illegal_action", mismatch(offers, self.action))

    def apply(self, model: TableModel) -> None:
        game_in_play(model).host_act(self.action)


class Rematch(NamedTuple):
    table: str

    def check(self, model: TableModel) -> Command:
        return self

    def apply(self, model: TableModel) -> None:
        Close().apply(model)
        model.state.rematch = self.table
        model.table.emit("rematch", table=self.table)


class LoadRule(NamedTuple):
    spec: dict[str, Any]

    def check(self, model: TableModel) -> Command:
        _not_over(model)
        model.rule_set.check_for_host(from_saved(self.spec, RuleSpec))
        return self

    def apply(self, model: TableModel) -> None:
        with bounds_lifted():
            model.rule_set.load(from_saved(self.spec, RuleSpec))
        if not model.running:
            model.rule_set.bind()


class UnloadRule(NamedTuple):
    name: str

    def check(self, model: TableModel) -> Command:
        _not_over(model)
        names = [rule.spec.name for rule in model.rule_set.hosts_rules()]
        if self.name not in names:
            raise Refused("not_found", no_such(Text("loaded rule", "règle chargée"), self.name, names))
        return self

    def apply(self, model: TableModel) -> None:
        rules = model.rule_set
        loaded = rules.loaded.get(self.name)
        if loaded is not None and loaded.spec.author is None:
            rules.unload(self.name)
        elif model.running and self.name in rules.hosts_names():
            model.table.emit("rule_removed")  # a player's rule replaced it, and the host must not find out
        rules.forget(self.name)
        if not model.running:
            rules.bind()


class DropRules(NamedTuple):
    """Unloads rules that failed. Each fault is a rule's name and what it did."""

    faults: list[tuple[str, str]]

    def check(self, model: TableModel) -> Command:
        return self

    def apply(self, model: TableModel) -> None:
        model.rule_set.drop(self.faults)
