"""What an inventor sends, and vetting it. The vetting runs in a worker, away from every table."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, frozen

from brelan import Illegal, Refused, RuleSpec, Text, find_rule, from_data, open_rules, to_data
from brelan_mao._builder import mending, shapes
from brelan_mao._builder.form import check, clauses
from brelan_mao._builder.refusals import in_the_forms_words
from brelan_mao._builder.supposing.futility import why_futile, why_never_fires
from brelan_mao._builder.values import BLANK, folded
from brelan_mao._builder.vetting import vet as vet_rule
from brelan_mao._builder.wording import sentence as sentence_of
from brelan_mao._options import MaoOptions

MAX_SEALED = 280
_MAX_SIZE = 8000
_FIRST_BLANKS = {"card", "rank", "suit", "colour", "other-colour", "hand", "counter"}
_TOO_BIG = Text("This rule is too long.", "Cette règle est trop longue.")
_BAD_SEAL = Text(
    "Write the sealed rule as one line of 1 to {most} characters.",
    "Écrivez la règle scellée sur une ligne de 1 à {most} caractères.",
).format(most=MAX_SEALED)
_NO_SUCH_EVENT = Text(
    "This rule could never be set off. The only event here is “song”.",
    "Cette règle ne jouerait jamais. Le seul événement ici est « song », une chanson.",
)
_REPEAL = Text("Repeal: {summary}", "Abrogation : {summary}")


@frozen
class Pick:
    pick: str
    params: dict[str, Any] = Factory(dict)


@frozen
class Repeal:
    repeal: str


@frozen
class Sealed:
    sealed: str


@frozen
class Built:
    data: dict[str, Any]


@frozen
class Vetting:
    draft: Any
    others: list[RuleSpec]
    options: MaoOptions
    names: list[str]


def read(draft: Any) -> Pick | Repeal | Sealed | Built:
    """Raises `Refused` with what to change."""
    if len(repr(draft)) > _MAX_SIZE:
        raise Illegal(_TOO_BIG)
    if isinstance(draft, str):
        return Pick(draft)
    keys = draft if isinstance(draft, dict) else ()
    if "pick" in keys:
        return from_data(draft, Pick, "rule")
    if "repeal" in keys:
        return from_data(draft, Repeal, "rule")
    if "shape" in keys:
        return Built(shapes.expand(draft))
    if "sealed" not in keys:
        return Built(mending.read(draft))
    words = " ".join(from_data(draft, Sealed, "rule").sealed.split())
    if not 0 < len(words) <= MAX_SEALED or not words.isprintable():
        raise Illegal(_BAD_SEAL)
    return Sealed(words)


def check_as_release_1_0(draft: Any) -> None:
    """Raises `Illegal` for what a person could type into that release's form, and only it refused."""
    if not isinstance(draft, dict) or not draft.keys().isdisjoint({"pick", "repeal", "sealed"}):
        return
    said = [part for clause in clauses(check(draft)) for part in clause["then"] if "say" in part]
    blanks = {blank for part in said for blank in BLANK.findall(part["say"] + part.get("fr", ""))}
    if not blanks <= _FIRST_BLANKS:
        raise Illegal(Text("It has an unknown blank.", "Elle a un blanc inconnu."))


def _in_both_languages(refusal: Refused) -> Text:
    """The core explains a wrong name or type in English only."""
    reason = refusal.reason
    return (
        reason
        if reason.fr
        else reason.reworded(reason.en, f"Son nom ou ses réglages sont incorrects ({reason.en})")
    )


def for_a_player(refusal: Refused) -> Text:
    return in_the_forms_words(_in_both_languages(refusal))


def _unheard_of(data: dict[str, Any]) -> Text | None:
    """Only a rule in Python can announce another event. Asking the table's own would give them away."""
    names = [part["event"] for clause in clauses(data) for part in clause.get("if", ()) if "event" in part]
    if all(folded(name) == "song" for name in names):
        return None
    return (
        None if any(rule.pack != "brelan" for rule in open_rules("mao", []).installed()) else _NO_SUCH_EVENT
    )


def objection(
    spec: RuleSpec, others: Sequence[RuleSpec], options: MaoOptions, names: Sequence[str]
) -> Text | None:
    """`names` are the players', for an invention. A host's file comes with none."""
    why_idle = why_futile if names else why_never_fires
    if spec.data is not None and (why := why_idle(spec.data)):
        return why
    return vet_rule(spec, [other for other in others if other.name != spec.name], options, names)


def vet(data: object) -> dict[str, Any]:
    """The job. It answers `why`, or `sentence` with the `spec` to load or the rule that it `repeals`."""
    vetting = from_data(data, Vetting)
    try:
        draft = read(vetting.draft)
        if isinstance(draft, Sealed):
            return {"sentence": Text(draft.sealed, draft.sealed)}
        if isinstance(draft, Built):
            spec = RuleSpec("#", data=draft.data)
            sentence = sentence_of(draft.data)
        else:
            if isinstance(draft, Pick):
                spec = find_rule("mao", draft.pick, draft.params)
            else:
                spec = find_rule("mao", draft.repeal)
            sentence = open_rules("mao", [spec])[spec.name].summary
    except Refused as refusal:
        return {"why": for_a_player(refusal)}
    if isinstance(draft, Repeal):
        return {"sentence": _REPEAL.format(summary=sentence), "repeals": spec.name}
    if spec.params:
        chosen = ", ".join(f"{key} = {value}" for key, value in spec.params.items())
        sentence = Text("{summary} ({chosen})").format(summary=sentence, chosen=chosen)
    why = _unheard_of(spec.data) if spec.data else None
    why = why or objection(spec, vetting.others, vetting.options, vetting.names)
    return {"why": why} if why else {"sentence": sentence, "spec": to_data(spec)}
