"""A built rule, read back as one sentence."""

from brelan import Text
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.form import Data, check, clauses
from brelan_mao._builder.outcomes import OUTCOMES, PERSONAL
from brelan_mao._builder.word import AND, WHENS, WHOS, Part, counted, listed, word_of


def sentence(data: object) -> Text:
    told = [_clause(clause) for clause in clauses(check(data))]
    en, fr = "; ".join(each.en for each in told), " ; ".join(each.fr for each in told)
    return Text(f"W{en[1:]}.", f"Q{fr[1:]}.")


def _clause(clause: Data) -> Text:
    opening, conditions = _opening(clause["when"], clause.get("if", []))
    tests = []
    for part in conditions:
        word = word_of(part, CONDITIONS)
        tests.append(word.tell(word.filled(part), clause["when"]))
    if not tests:
        return Text("when {a}, {b}", "quand {a}, {b}").format(a=opening, b=_outcomes(clause))
    # French repeats its conjunction, as “que”.
    tests = [Text(t.en, f"qu’{t.fr}" if t.fr[0] in "aeiou" else f"que {t.fr}") for t in tests]
    en, fr = (listed([opening, *tests], AND)[language] for language in ("en", "fr"))
    return Text("when {a}, {b}", "quand {a}, {b}").format(a=Text(en, fr), b=_outcomes(clause))


def _opening(when: str, conditions: list[Part]) -> tuple[Text, list[Part]]:
    """“When a 6 is played” reads better than “when a card is played and the card is a 6”."""
    for part in conditions if when == "play" else ():
        if len(part) == 1 and part.keys() <= {"rank", "suit"}:
            word = word_of(part, CONDITIONS)
            told = word.tell(word.filled(part), when)
            card = Text(told.en.removeprefix("the card is "), told.fr.removeprefix("la carte est "))
            if not {"odd", "even", "red", "black", "named"} & set(part[word.key]):
                opening = Text("a player lays {card}", "un joueur pose {card}")
            else:
                opening = Text(
                    "a player lays a card that is {card}", "un joueur pose une carte qui est {card}"
                )
            return opening.format(card=card), [other for other in conditions if other is not part]
    return Text("a player lays a card", "un joueur pose une carte") if when == "play" else WHENS[
        when
    ], conditions


def _outcomes(clause: Data) -> Text:
    who = clause.get("who", "player")
    if isinstance(who, int):
        seats = counted(who, Text("seat", "place"))
        subject = Text("the player {n} on", "le joueur assis {n} plus loin").format(n=seats)
    else:
        subject = WHOS[who]
    told, personal = [], False
    for part in clause["then"]:
        word = word_of(part, OUTCOMES)
        words = word.tell(word.filled(part))
        if word.key in PERSONAL and not personal:
            words = Text("{who} {does}").format(who=subject, does=words)
        personal = word.key in PERSONAL
        told.append(words)
    return listed(told, AND)
