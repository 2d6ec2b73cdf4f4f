"""A player who is out drafts a rule, has it vetted, announces it, and sees it revealed at the end."""

from typing import TYPE_CHECKING, Any

from attrs import evolve

from brelan import Illegal, Refused, RuleSpec, Text, from_data, to_data
from brelan_mao._effects import Reward
from brelan_mao._engine import deals, drafts, duties, penalties
from brelan_mao._engine.state import Invention

if TYPE_CHECKING:
    from brelan_mao._engine.game import Mao

JOB = "vet:"
_MAX_RULES = 120
_FAILED = Text(
    "The rule could not be vetted. Try a simpler one.",
    "La règle n’a pas pu être vérifiée. Essayez plus simple.",
)
_FULL = Text("This table has no room for another rule.", "Cette table n’a plus de place pour une règle.")
_NO_REPEAL = Text("You may not repeal a rule here.", "Vous ne pouvez pas abroger de règle ici.")
_MUTED = Text(
    "While you are muted, you can only pick an installed rule as it is.",
    "Privé de parole, vous ne pouvez que choisir une règle installée, telle quelle.",
)
_NOT_READY = Text(
    "You have no rule ready. Invent one first.", "Vous n’avez pas de règle prête. Inventez-la d’abord."
)
_IN_CATALOGUE = Text("An installed rule: see the catalogue.", "Une règle installée : voyez le catalogue.")


def reward(game: "Mao", seat: int, earned: Reward) -> None:
    chair, bots = game.chairs[seat], game.options.bots_invent
    bots_may = bots == "always" or (bots == "after_person" and game.person_was_out)
    if earned.right == "repeal":
        chair.may_repeal = True
    elif bots_may or not game.table.players[seat].bot:
        chair.inventions += 1
        chair.announce = earned.announce and duties.in_language(game, earned.announce)
        chair.decline = earned.decline
        game.table.emit("may_invent", to=seat, announce=chair.announce, decline=chair.decline)


def preview(game: "Mao", seat: int, rule: object) -> None:
    try:
        draft = drafts.read(rule)
    except Refused as refusal:
        game.table.emit("preview", to=seat, why=drafts.in_both_languages(refusal))
        return
    if isinstance(draft, drafts.Built):
        sentence = drafts.builder().sentence(draft.data)
    else:
        sentence = Text(draft.sealed, draft.sealed) if isinstance(draft, drafts.Sealed) else _IN_CATALOGUE
    game.table.emit("preview", to=seat, sentence=sentence)


def submit(game: "Mao", seat: int, rule: object) -> None:
    table, chair = game.table, game.chairs[seat]
    try:
        draft = drafts.read(rule)
        if isinstance(draft, drafts.Repeal) and not chair.may_repeal:
            raise Illegal(_NO_REPEAL)
        if table.players[seat].muted and (not isinstance(draft, drafts.Pick) or draft.params):
            raise Illegal(_MUTED)
    except Refused as refusal:
        table.emit("invention", to=seat, accepted=False, why=drafts.in_both_languages(refusal))
        return
    chair.draft = Invention(seat)
    _have_vetted(game, chair.draft, rule)


def _have_vetted(game: "Mao", draft: Invention, rule: object) -> None:
    table = game.table
    draft.vetting, draft.vetted_at = True, game.rule_changes
    names = [table.players[each].name for each in game.seated]
    vetting = drafts.Vetting(
        rule, [each.spec for each in table.rules], evolve(game.options, deal=None), names
    )
    table.start_job(f"{JOB}{draft.author}", drafts.vet, to_data(vetting))


def vetted(game: "Mao", seat: int, result: dict[str, Any] | None) -> None:
    chair = game.chairs[seat]
    if chair.draft is None:
        return
    if result is None or "why" in result:
        chair.draft = None
        game.table.emit(
            "invention", to=seat, accepted=False, why=_FAILED if result is None else result["why"]
        )
        return
    draft = chair.draft
    if draft.sentence is None:
        game.table.emit(
            "invention", to=seat, accepted=True, sentence=result["sentence"], announce=chair.announce
        )
    draft.vetting, draft.sentence, draft.repeals = False, result["sentence"], result.get("repeals")
    draft.spec = from_data(result["spec"], RuleSpec) if "spec" in result else None
    if draft.announced and chair.out:
        announce(game, seat)


def announce(game: "Mao", seat: int) -> None:
    """The rule binds, and its author comes back. If it is still being vetted, that waits for the verdict."""
    chair, rules = game.chairs[seat], game.table.rules
    draft = chair.draft
    if draft is None or sum(1 for _ in rules) >= _MAX_RULES:
        game.table.emit("invention", to=seat, accepted=False, why=_NOT_READY if draft is None else _FULL)
        return
    draft.announced = True
    if draft.spec is not None and not draft.vetting and draft.vetted_at != game.rule_changes:
        # Two rules that are each harmless may block the game together.
        _have_vetted(game, draft, draft.spec.data or {"pick": draft.spec.name, "params": draft.spec.params})
    if draft.vetting:
        return
    chair.draft, chair.inventions = None, chair.inventions - 1
    game.inventions.append(draft)
    # No installed rule and no host's file can have such a name.
    draft.name = f"#{len(game.inventions)}"
    game.depth += 1  # the core calls back when the rules change, and the table is not yet at rest
    if draft.spec is not None:
        if draft.spec.data is None:
            draft.name = draft.spec.name
        draft.spec = evolve(draft.spec, name=draft.name, author=seat)
        before = list(rules)
        rules.load(draft.spec)
        game.retired |= {
            old.name: old.summary for old in before if old.name not in rules and old.spec.author is None
        }
    elif draft.repeals is not None:
        _unload(game, draft.repeals)
    else:
        chair.seals += 1
        game.table.emit("rule_added")
    game.depth -= 1
    deals.come_back(game, seat)


def _unload(game: "Mao", name: str | None) -> None:
    """The table hears the same whether or not the rule was in force."""
    if name is not None and name in game.table.rules:
        game.table.rules.unload(name)
    else:
        game.table.emit("rule_removed")


def _is_sealed(invention: Invention) -> bool:
    return invention.spec is None and invention.repeals is None


def standing(game: "Mao", author: int) -> list[Invention]:
    """A player's rules, as far as they know: another's pick may have replaced one in secret."""
    return [
        each for each in game.inventions if each.author == author and not each.struck and not each.repeals
    ]


def penalise_by_hand(game: "Mao", seat: int, accused: int, text: str) -> None:
    if game.dealing and not game.chairs[accused].out:
        sealed = [each for each in standing(game, seat) if _is_sealed(each)][-1]
        call = Text(text, text) if text.strip() and not game.table.players[seat].muted else None
        penalties.give(game, penalties.penalty_for(accused, "other", sealed.name, call), seat)


def in_question(game: "Mao", seat: int, author: int) -> int | None:
    """Which of an author's rules a player calls unfair: the last to have caught them, or else the newest."""
    theirs = standing(game, author)
    for given in reversed(game.given):
        if given.seat == seat and (caught := [each for each in theirs if each.name == given.rule]):
            theirs = caught
            break
    return next((place for place, each in enumerate(game.inventions) if theirs and each is theirs[-1]), None)


def _in_force(game: "Mao", invention: Invention) -> bool:
    rules = game.table.rules
    if invention.struck or invention.spec is None:
        return not invention.struck
    return invention.name in rules and rules[invention.name].spec == invention.spec


def strike(game: "Mao", invention: Invention) -> None:
    loaded = invention.spec is not None and _in_force(game, invention)
    invention.struck = True
    if _is_sealed(invention) and game.chairs[invention.author].seals:
        game.chairs[invention.author].seals -= 1
    _unload(game, invention.name if loaded else None)


def reveal(game: "Mao") -> list[dict[str, Any]]:
    """Every rule of the game: the host's, then the players' in the order in which they came."""

    def entry(name: str, summary: Text | None, author: int | None, in_force: bool) -> dict[str, Any]:
        caught = [{"seat": seat, "count": n} for seat, n in sorted(game.caught.get(name, {}).items()) if n]
        shown = name.replace("#", "invention-")
        return {"name": shown, "summary": summary, "author": author, "caught": caught, "in_force": in_force}

    rules = game.table.rules
    entries = [entry(rule.name, rule.summary, None, True) for rule in rules if rule.spec.author is None]
    entries += [
        entry(name, summary, None, False) for name, summary in game.retired.items() if name not in rules
    ]
    for each in game.inventions:
        entries.append(entry(each.name, each.sentence, each.author, _in_force(game, each)))
        if each.spec is not None and each.spec.data is not None:
            entries[-1]["file"] = drafts.builder().to_toml(each.spec.data)
    return entries
