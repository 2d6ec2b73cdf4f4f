"""Whether a rule may bind at a table. It runs in a worker, and gives the same answer every time.

The trial deals have up to as many players as the table, or four for a host's file. Those players choose at
random and vote yes. They take no time, unless a rule is counting it: see rehearsal.py.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import evolve

from brelan import RuleFault, RuleSpec, Text, open_rules, to_data
from brelan.testing import PracticeTable
from brelan_mao._builder.form import clauses
from brelan_mao._builder.rehearsal import play_a_turn
from brelan_mao._builder.values import BLANK, words_in
from brelan_mao._facts import Speech
from brelan_mao._options import MaoOptions
from brelan_mao._presets import PRESETS

DEALS = 20
MOVES = 500
_USUAL_PLAYERS = 4
# Shedding more cards than this takes a good part of the moves allowed, whatever the rules.
_MOST_DEALT = 60
# Moves, lines and gestures in all the deals: it holds vetting to a few seconds. `classic` takes about 2,000.
_MOST_HAPPENINGS = 25_000
_FREE_TEXT = (
    "say", "do", "words", "letters", "fr", "also", "recite", "choose", "improvise", "rename", "into", "call",
    "poll",
)  # fmt: skip
_SMALLEST = "bare"
_NAMES_A_PLAYER = Text(
    "A rule is the same for everyone, so it cannot name a player: take out “{name}”.",
    "Une règle est la même pour tous et ne peut pas nommer un joueur : retirez « {name} ».",
)
_BLOCKS = Text(
    "This rule could block the game: in a trial deal, nobody went out within {moves} moves. "
    "Make it apply less often, forbid less or hand out fewer cards.",
    "Cette règle pourrait bloquer la partie : dans une donne d’essai, personne n’est sorti "
    "en {moves} coups. Faites-la jouer moins souvent, interdire moins ou distribuer moins de "
    "cartes.",
).format(moves=MOVES)
_TOO_BUSY = Text(
    "With this rule there would be too much to say and do. Make it apply less often, or to fewer players.",
    "Avec cette règle, il y aurait trop à dire et à faire. Faites-la jouer moins souvent, ou pour moins de "
    "joueurs.",
)
_TOO_EASY = Text(
    "With this rule a deal would be over almost at once. Make it harder to go out by it.",
    "Avec cette règle, une donne finirait presque aussitôt. Rendez cette sortie plus difficile.",
)
_FAILS = Text("This rule failed in a trial deal.", "Cette règle a échoué dans une donne d’essai.")


def vet(rule: RuleSpec, others: Sequence[RuleSpec], options: MaoOptions, names: Sequence[str]) -> Text | None:
    """Why the rule is refused, in words that tell nothing of the `others`. None if it may bind."""
    lines = [Speech(0, BLANK.sub(" ", text)) for text in _free_text(rule)]
    for name in names:
        if words_in(name) and any(line.says(name) for line in lines):
            return _NAMES_A_PLAYER.format(name=name)
    book = open_rules("mao", [evolve(other, author=None) for other in others])
    book.load(evolve(rule, author=None))
    specs = [each.spec for each in book]
    while True:
        try:
            return _rehearse(specs, options, len(names) or _USUAL_PLAYERS, _sends_out(rule))
        except RuleFault as fault:
            if fault.rule == rule.name:
                return _FAILS
            # The table would unload that one too, and play on.
            specs = [spec for spec in specs if spec.name != fault.rule]


def _sends_out(rule: RuleSpec) -> bool:
    """Whether it can end a deal sooner than play would."""
    parts = [part for clause in clauses(rule.data) for part in clause["then"]] if rule.data else []
    return any("win" in part for part in parts)


def _free_text(rule: RuleSpec) -> Iterator[str]:
    if rule.data is None:
        yield from _strings(rule.params)
        return
    for clause in clauses(rule.data):
        for part in (*clause.get("if", ()), *clause["then"]):
            yield from _strings([part[key] for key in _FREE_TEXT if key in part])


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(each)


def _rehearse(specs: Sequence[RuleSpec], options: MaoOptions, players: int, sends_out: bool) -> Text | None:
    players = max(2, min(players, _MOST_DEALT // options.hand_size))
    budget = _MOST_HAPPENINGS
    short_deals = 0
    for seed in range(DEALS):
        # A table shrinks as players go out, so every fourth deal has fewer.
        seated = players if seed % 4 < 3 else min(players, 2 + seed // 4)
        table = trial_table(specs, options, seated, seed)
        random = Random(seed)
        for _ in range(MOVES):
            play_a_turn(table, random)
            if table.game.happenings > budget:
                return _TOO_BUSY
            if table.game.person_was_out:
                break
        else:
            return _BLOCKS
        budget -= table.game.happenings
        short_deals += table.game.moves <= seated
    return _TOO_EASY if sends_out and short_deals > DEALS // 2 else None


def trial_table(specs: Sequence[RuleSpec], options: MaoOptions, players: int, seed: int) -> PracticeTable:
    """A table with exactly these rules, where the server referees and the game has no end."""
    chosen = to_data(evolve(options, referee="server", deal=None, maos=0, minutes=0))
    unwanted = set(PRESETS[_SMALLEST].rules) - {spec.name for spec in specs}
    rules = () if unwanted else specs
    table = PracticeTable(
        "mao", players, preset=_SMALLEST, rules=rules, options=chosen, seed=seed, start=False
    )
    # A table always opens with a preset, and a rule may exclude one of the preset's.
    for name in sorted(map(str, unwanted)):
        table.unload_rule(name)
    for spec in specs if unwanted else ():
        table.load_rule(spec)
    table.start()
    return table
