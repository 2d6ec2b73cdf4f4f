"""What conditions share: `not`, `or`, which makes a number a bound, and plain facts."""

from collections.abc import Callable, Sequence

from brelan import Text
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import Choice, Flag
from brelan_mao._builder.word import (
    OCCASIONS,
    Part,
    Word,
)

NOT = Flag(Text("The opposite", "Le contraire"), default=False, name="not")
BOUND = Choice(
    Text("Exactly?", "Exactement ?"),
    {
        "exactly": Text("exactly", "exactement"),
        "more": Text("or more", "ou plus"),
        "less": Text("or less", "ou moins"),
    },
    default="exactly",
    name="or",
)
_IS = Text("is", "est")
_IS_NOT = Text("is not", "n’est pas")


def is_or_not(part: Part) -> Text:
    return _IS_NOT if part["not"] else _IS


def reaches(number: int, part: Part, key: str) -> bool:
    wanted: int = part[key]
    return {"exactly": number == wanted, "more": number >= wanted, "less": number <= wanted}[part["or"]]


def bounded(amount: Text, part: Part, *, plainly: bool = False) -> Text:
    forms = {
        "exactly": Text("{n}") if plainly else Text("exactly {n}", "exactement {n}"),
        "more": Text("at least {n}", "au moins {n}"),
        "less": Text("at most {n}", "au plus {n}"),
    }
    return forms[part["or"]].format(n=amount)


TRUTH = Flag(Text("It is so", "C’est le cas"), name="truth")


def fact(
    key: str, test: Callable[[Moment], bool], yes: Text, no: Text, whens: Sequence[str] = OCCASIONS
) -> Word:
    """A condition that is simply true or false."""
    title = yes.reworded(yes.en.capitalize(), yes.fr.capitalize())
    return Word(
        key,
        title,
        TRUTH,
        lambda part, at: test(at) == part[key],
        lambda part, _: yes if part[key] else no,
        whens=whens,
    )
