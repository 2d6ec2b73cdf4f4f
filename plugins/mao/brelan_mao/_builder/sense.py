"""Refusing what is well spelt, but could not do what its author expects."""

from typing import Any, NoReturn

from brelan import Illegal, Text
from brelan_mao._builder import blanks, formulas
from brelan_mao._builder.amending_outcomes import STANDING
from brelan_mao._builder.blanks import Wording
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.formulas import Amount
from brelan_mao._builder.naming import NAMED
from brelan_mao._builder.number_conditions import KINDS
from brelan_mao._builder.outcome_parts import rank_and_suit
from brelan_mao._builder.outcomes import OUTCOMES, PERSONAL
from brelan_mao._builder.values import Phrases
from brelan_mao._builder.whom import SEVERAL
from brelan_mao._builder.word import RANKS, WHENS, Part, Word, word_of

_ABOUT_THE_NEXT = {"skip", "hurry", "debt"}
_JUDGING = {"forbid", "allow", "debt"}
_CAUSES = {"timer": ("timer",), "verdict": ("poll",), "answer": ("ask", "choose", "speak", "improvise")}


def misfit(key: str, why: Text) -> NoReturn:
    raise Illegal(Text("`{key}` {why}.").format(key=key, why=why))


def rolls_the_die(word: Word, part: Part) -> bool:
    written = []
    for key, kind in {word.key: word.value, **word.extras}.items():
        if key in part and isinstance(kind, Wording):
            written += blanks.formulas_in(part[key])
        elif key in part and (isinstance(kind, Amount) or key == "number") and part[key] not in KINDS:
            written.append(part[key])
    return any("die" in formulas.names_in(formula) for formula in written)


def check_entry(word: Word, part: Part, key: str) -> None:
    """One condition or outcome, by itself."""
    filled = word.filled(part)
    if "with" in filled and filled["of"] == filled["with"]:
        misfit(
            key,
            Text(
                "compares a card with itself: change `with`", "compare une carte à elle-même : changez `with`"
            ),
        )
    if "from" in filled and filled["from"] == filled["to"]:
        misfit(
            key,
            Text(
                "moves cards to where they are: change `to`",
                "déplace des cartes là où elles sont : changez `to`",
            ),
        )
    if "is" in filled and filled["is"] in KINDS and "or" in part:
        misfit(f"{key}.or", Text("goes only with a number in `is`", "ne va qu’avec un nombre dans `is`"))
    if isinstance(word.value, Phrases) and len(filled["fr"]) not in (0, len(part[word.key])):
        misfit(
            f"{key}.fr",
            Text("must have as many phrases as `{key}`", "doit avoir autant de formules que `{key}`").format(
                key=word.key
            ),
        )
    given = [each for each in part.get("count_as", ()) if each != "named"]
    if len({each in RANKS for each in given}) < len(given):
        misfit(
            f"{key}.count_as",
            Text("takes one rank and one suit at most", "prend au plus un rang et une enseigne"),
        )
    if (
        word.key == "new_card"
        and part[word.key] not in (["joker"], ["twin"])
        and not all(rank_and_suit(part[word.key]))
    ):
        misfit(
            f"{key}.new_card",
            Text(
                "is “joker”, “twin”, or one rank and one suit",
                "vaut « joker », « twin », ou un rang et une enseigne",
            ),
        )


def check_sense(clause: dict[str, Any], at: str) -> None:
    """One case as a whole."""
    tests = {word_of(part, CONDITIONS).key for part in clause["if"]}
    outcomes = {word_of(part, OUTCOMES).key for part in clause["then"]}
    who = clause["who"]
    is_read_as_another = "count_as" in outcomes and clause["when"] == "play"
    for alone in sorted(outcomes & ({"forbid", "count_as"} if is_read_as_another else {"forbid"})):
        if len(clause["then"]) > 1:
            misfit(
                f"{at}then",
                Text(
                    "can hold nothing beside `{alone}`: put the rest under `also`",
                    "ne peut rien contenir à côté de `{alone}` : mettez le reste sous `also`",
                ).format(alone=alone),
            )
    if is_read_as_another and (
        tests - {"rank", "suit", "counter"} or any("of" in part for part in clause["if"])
    ):
        misfit(
            f"{at}if",
            Text(
                "can test only the card’s own `rank` and `suit`, and the `counter`, for `count_as`",
                "ne peut tester que `rank` et `suit` de la carte même, et `counter`, pour `count_as`",
            ),
        )
    if who != "player" and not outcomes & PERSONAL and not (who == "next" and outcomes <= _ABOUT_THE_NEXT):
        misfit(
            f"{at}who",
            Text(
                "must stay “player”, since nothing in `then` happens to someone",
                "doit rester « player », car rien dans `then` n’arrive à quelqu’un",
            ),
        )
    if (outcomes & {"swap", "receive"} and who == "player") or ("swap" in outcomes and who in SEVERAL):
        misfit(
            f"{at}who",
            Text(
                "must be another player, such as “next”, for cards to change hands",
                "doit être un autre joueur, comme « next », pour que des cartes changent de main",
            ),
        )
    _check_narrowing(clause, outcomes, at)
    _check_timing(clause, tests, outcomes, at)
    _check_extras(clause, at)


def _check_narrowing(clause: dict[str, Any], outcomes: set[str], at: str) -> None:
    for key in ("who", "except"):
        if clause[key] == 0:
            misfit(f"{at}{key}", Text("cannot be 0: that is “player”", "ne peut valoir 0 : c’est « player »"))
    for key, usual in (("except", "nobody"), ("each_if", [])):
        if clause[key] != usual and (not outcomes & PERSONAL or clause["when"] == "always"):
            misfit(
                f"{at}{key}",
                Text(
                    "narrows `who`, which this case does not use: put its condition under `if`",
                    "restreint `who`, dont ce cas ne se sert pas : mettez sa condition sous `if`",
                ),
            )
    if clause["except"] == clause["who"]:
        misfit(
            f"{at}except",
            Text(
                "leaves nobody: set `who` to “everyone”", "ne laisse personne : réglez `who` sur « everyone »"
            ),
        )
    for number, part in enumerate(clause["each_if"], 1):
        if "always" not in (word := word_of(part, CONDITIONS)).whens:
            misfit(
                f"{at}each_if[{number}].{word.key}",
                Text(
                    "is about the occasion, and not about each player: put it under `if`",
                    "porte sur l’occasion, et non sur chaque joueur : mettez-le sous `if`",
                ),
            )
    if any(rolls_the_die(word_of(part, CONDITIONS), part) for part in clause["each_if"]):
        misfit(
            f"{at}each_if",
            Text(
                "cannot hang on `die`: first `set` the counter to it",
                "ne peut dépendre de `die` : mettez-le d’abord dans le compteur",
            ),
        )


def _check_extras(clause: dict[str, Any], at: str) -> None:
    """Those that would be ignored on this occasion."""
    when = clause["when"]
    for number, part in enumerate(clause["then"], 1):
        idle = {"only": when != "play", "turns": when == "always"}
        for key in (key for key in idle if idle[key] and key in part):
            misfit(
                f"{at}then[{number}].{key}",
                Text("does not go with “when {when}”", "ne va pas avec « quand {when} »").format(
                    when=WHENS[when]
                ),
            )


def _check_timing(clause: dict[str, Any], tests: set[str], outcomes: set[str], at: str) -> None:
    """What a case looks at must be known by the time that it is consulted."""
    when = clause["when"]
    for late in sorted(tests & {"owes", "causes"}) if outcomes & _JUDGING and when == "play" else ():
        misfit(
            f"{at}if",
            Text(
                "cannot test `{late}` for `forbid`, `allow` or `debt`: a card is judged first",
                "ne peut tester `{late}` pour `forbid`, `allow` ou `debt` : une carte est d’abord jugée",
            ).format(late=late),
        )
    rolls = any(rolls_the_die(word_of(part, CONDITIONS), part) for part in clause["if"])
    standing = [part for part in clause["then"] if word_of(part, OUTCOMES).key in STANDING]
    if (rolls and (outcomes & _JUDGING or when in ("always", "hold"))) or any(
        rolls_the_die(word_of(part, OUTCOMES), part) for part in standing
    ):
        misfit(
            f"{at}then",
            Text(
                "cannot hang on `die`, which the table would not see: first `set` the counter to it",
                "ne peut dépendre de `die`, que la table ne verrait pas : mettez-le d’abord dans le compteur",
            ),
        )
    if when == "time" and "every" not in tests:
        misfit(f"{at}if", Text("needs `every`, to say how often", "demande `every`, pour dire à quel rythme"))
    if when == "always" and clause["who"] != "player":
        misfit(
            f"{at}who",
            Text(
                "must stay “player” for “always”, which is tried for each player: narrow it with `if`",
                "doit rester « player » pour « always », qui vaut pour chaque joueur : précisez avec `if`",
            ),
        )
    for key in ("who", "except"):
        if clause[key] == "accused" and when != "accuse":
            misfit(
                f"{at}{key}",
                Text(
                    "can be “accused” only when `when` is “accuse”",
                    "ne peut être « accused » que si `when` est « accuse »",
                ),
            )


def check_whole(cases: list[dict[str, Any]]) -> None:
    """Some occasions come only from the rule's own outcomes."""
    outcomes = {word_of(part, OUTCOMES).key for case in cases for part in case["then"]}
    if any(case.get("who") in NAMED for case in cases):
        outcomes.add("ask")
    for number, case in enumerate(cases):
        causes = _CAUSES.get(case["when"], ())
        if causes and outcomes.isdisjoint(causes):
            words = " / ".join(f"`{word}`" for word in causes)
            misfit(
                f"also[{number}].when" if number else "when",
                Text(
                    "is “{when}”, which never comes unless another case of this rule has {words}",
                    "vaut « {when} », qui n’arrive jamais si aucun autre cas de cette règle n’a {words}",
                ).format(when=case["when"], words=words),
            )
