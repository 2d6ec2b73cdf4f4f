"""The words of `then` that have `who` say or do something. They are told without their subject."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from brelan import Text
from brelan_mao._builder import blanks, formulas
from brelan_mao._builder.blanks import Wording
from brelan_mao._builder.formulas import Amount
from brelan_mao._builder.moment import BEFORE_MOVING, Moment
from brelan_mao._builder.occasion_conditions import is_question
from brelan_mao._builder.outcome_parts import ANSWERS, MOVES, Seats
from brelan_mao._builder.values import IN_FRENCH, Choice, Flag, Phrase, Phrases, words_in
from brelan_mao._builder.word import AND, CARD, LASTS, OR, Part, Thing, Word, listed, phrase_of, quoted
from brelan_mao._effects import Do, Effect, Penalise, Poll, Say
from brelan_mao._phrases import is_number

_LONGEST = {Say: 280, Do: 80}
_MOST_USED = 200
_ARTICLES = ("a", "an", "the", "un", "une", "le", "la", "les", "l")
_REPEATED = re.compile(r"\[([^\[\]]+)\]")
_FRENCH = Wording(IN_FRENCH, default="", name="fr")
_LOOSE_FRENCH = Wording(IN_FRENCH, default="", name="fr", strict=False)
_FRENCH_LIST = Phrases(IN_FRENCH, Phrase(IN_FRENCH), 16, default=[], name="fr-list")
_ALSO = Phrases(
    Text("Other words that will do", "D’autres mots qui conviennent"), Phrase(Text("Words", "Mots")), 32,
    default=[], name="wordings",
)  # fmt: skip
_TIMES = Amount(Text("How many times over", "Combien de fois de suite"), 1, 13, default=1, name="repeats")
_COST = Amount(Text("Cards for forgetting it", "Cartes en cas d’oubli"), 0, 5, default=1, name="cost")
_BEFORE = Flag(Text("Before their next move", "Avant son prochain coup"), default=False, name="before")
_FAILURE = Text("Failure to say {it}!", "Oublié de dire {it} !")


# Set words


def _repeated(line: str, times: int, longest: int) -> str:
    """The part in square brackets so many times, or with none the whole line, as far as a line allows."""
    for count in range(times, -1, -1):
        if _REPEATED.search(line):
            words = _REPEATED.sub(lambda found: " ".join([found[1]] * count), line)  # noqa: B023
        else:
            words = " ".join([line] * count)
        if len(words) <= longest:
            return " ".join(words.split())
    return ""


def _owed(kind: type[Say | Do], key: str) -> Callable[[Part, Moment, Seats], Iterator[Effect]]:
    def run(part: Part, moment: Moment, seats: Seats) -> Iterator[Effect]:
        if isinstance(part["cost"], int):
            yield from owe(part, moment, seats, part["cost"])
            return
        for seat in seats:
            yield from owe(part, moment, [seat], _COST.of(part["cost"], moment, seat))

    def owe(part: Part, moment: Moment, seats: Seats, cost: int | None) -> Iterator[Effect]:
        phrase = phrase_of(part, key)
        more: dict[str, Any] = {
            "topic": moment.topic_for(BEFORE_MOVING) if part["before_moving"] else moment.topic_for(),
            "cards": cost,
            "last": part.get("last", False),
        }
        also = [Text(each, each) for each in part["also"]]
        # Release 1.0 had a gesture's braces owed as they stood.
        is_set = "{" not in phrase.en + phrase.fr or (kind is Do and not moment.corrected)
        if is_set and part["times"] == 1:
            yield kind(phrase, who=seats, also=also, **more)
            return
        for seat in seats:
            words = blanks.filled(phrase, moment, seat)
            times = _TIMES.of(part["times"], moment, seat)
            if words is None or times is None:
                continue
            wordings = [words, *also]
            if part["times"] != 1:
                wordings = [
                    Text(*(_repeated(line, times, _LONGEST[kind]) for line in (each.en, each.fr)))
                    for each in wordings
                ]
            if can_be_owed(wordings[0]):
                others = [each for each in wordings[1:] if can_be_owed(each)]
                yield kind(wordings[0], who=seat, also=others, **more)

    def can_be_owed(words: Text) -> bool:
        return all(words_in(line) and len(line) <= _LONGEST[kind] for line in (words.en, words.fr))

    return run


def _tell_owed(verb: Text, key: str) -> Callable[[Part], Text]:
    def tell(part: Part) -> Text:
        wordings = [blanks.told(phrase_of(part, key)), *(Text(each, each) for each in part["also"])]
        told = verb.format(it=listed([quoted(each) for each in wordings], OR))
        if part["times"] != 1:
            times = formulas.so_many(part["times"], Thing(Text("time", "fois"), Text("times", "fois")))
            form = Text("{told} {times}")
            if _REPEATED.search(part[key]):
                form = Text("{told}, the bracketed words {times}", "{told}, les mots entre crochets {times}")
            told = form.format(told=told, times=times)
        if part.get("last"):
            told = Text("{told} after everything else", "{told} après tout le reste").format(told=told)
        if part["before_moving"]:
            told = Text("{told} before their next move", "{told} avant son prochain coup").format(told=told)
        if part["cost"] != _COST.default:
            cost = formulas.so_many(part["cost"], CARD)
            told = Text("{told} (forgetting costs {n})", "{told} (l’oubli coûte {n})").format(
                told=told, n=cost
            )
        return told

    return tell


def _listed(part: Part, key: str) -> list[Text]:
    return [Text(en, fr) for en, fr in zip(part[key], part["fr"] or part[key], strict=True)]


def _recite(part: Part, moment: Moment, seats: Seats) -> Iterator[Effect]:
    phrases = _listed(part, "recite")
    key = f"recited {phrases[0].en}"
    for seat in seats:
        if part["nth"] == 0:
            nth = moment.latest(key) % len(phrases) + 1
            moment.changed[key] = nth
        else:
            nth = formulas.value_of(part["nth"], moment, seat)
        if nth is not None:
            yield Say(phrases[(nth - 1) % len(phrases)], who=seat, topic=moment.topic_for())
    if key in moment.changed:
        yield moment.keep(key, moment.changed[key], "deal")


def _tell_recite(part: Part) -> Text:
    phrases = listed([quoted(phrase) for phrase in _listed(part, "recite")], AND)
    if part["nth"] == 0:
        return Text("must say the next of {all}", "doit dire la suite de {all}").format(all=phrases)
    told = Text("must say, of {all}, the one at {n}", "doit dire, parmi {all}, celui que désigne {n}")
    return told.format(all=phrases, n=formulas.told(part["nth"], formulas.THEIR))


# An answer that is kept

ASKED = {
    "suit": Text("a suit", "une enseigne"),
    "rank": Text("a rank", "un rang"),
    "colour": Text("a colour", "une couleur"),
    "number": Text("a number from 1 to 13", "un nombre de 1 à 13"),
}


def _answer_topic(moment: Moment, asked: str, lasts: str) -> str:
    return moment.topic_for(asked, lasts, "late" if moment.when in MOVES else "now")


def _ask(part: Part, moment: Moment, seats: Seats) -> list[Say]:
    answers = ANSWERS[part["ask"]]
    call = Text("Failure to name {it}!", "Oublié de nommer {it} !").format(it=ASKED[part["ask"]])
    topic = _answer_topic(moment, part["ask"], part["lasts"])
    return [Say(next(iter(answers.values())), who=seats, answers=answers, topic=topic, call=call)]


def _one_of(part: Part) -> Text:
    return listed([quoted(phrase) for phrase in _listed(part, "choose")], OR)


def _choose(part: Part, moment: Moment, seats: Seats) -> list[Say]:
    answers = {str(number): phrase for number, phrase in enumerate(_listed(part, "choose"), 1)}
    choices = _one_of(part)
    call = _FAILURE.format(it=choices.reworded(choices.en[:300], choices.fr[:300]))
    topic = _answer_topic(moment, "number", part["lasts"])
    return [Say(answers["1"], who=seats, answers=answers, topic=topic, call=call)]


# A player's own words

_KINDS: dict[str, tuple[Text, Text, Callable[[str], bool]]] = {
    "anything": (Text("something", "quelque chose"), Text("Well well", "Tiens donc"), lambda line: True),
    "question": (Text("a question", "une question"), Text("Is that so?", "Ah bon ?"), is_question),
    "word": (
        Text("one word", "un seul mot"),
        Text("Indeed", "Certes"),
        lambda line: len(words_in(line)) == 1,
    ),
    "number": (
        Text("a number", "un nombre"),
        Text("42", "42"),
        lambda line: any(map(is_number, words_in(line))),
    ),
}
"""What a program can judge: each kind's name, an example of it, and its test."""
_JUDGES = {"table": Text("the table votes", "la table vote"), "nobody": Text("nobody", "personne")}


def _speak(part: Part, moment: Moment, seats: Seats) -> list[Say]:
    kind, example, _ = _KINDS[part["speak"]]
    return [Say(example, who=seats, free=True, topic=moment.topic_to_resume(), call=_FAILURE.format(it=kind))]


def _judge_spoken(part: Part, moment: Moment, seat: int, answer: str | bool | None) -> Iterator[Effect]:
    kind, _, fits = _KINDS[part["speak"]]
    if isinstance(answer, str) and not fits(answer):
        yield Penalise("forgot-to-say", _FAILURE.format(it=kind), who=seat)


def _plain(line: str) -> str:
    """“The Nile” and “nile” are one answer."""
    words = words_in(line)
    return " ".join(words[1:] if len(words) > 1 and words[0] in _ARTICLES else words)[:60]


def _improvise(part: Part, moment: Moment, seats: Seats) -> Iterator[Effect]:
    used = moment.kept("used", []) if part["fresh"] else []
    unused = [each for each in part["also"] if _plain(each) not in used] or part["also"]
    known = {each: Text(each, each) for each in part["also"]}
    for number, seat in enumerate(seats):
        if (kind := _kind_for(part, moment, seat)) is not None:
            example = known[unused[(moment.table.laid + number) % len(unused)]] if known else kind
            call = _FAILURE.format(it=kind)
            yield Say(example, who=seat, answers=known, free=True, topic=moment.topic_to_resume(), call=call)


def _kind_for(part: Part, moment: Moment, seat: int) -> Text | None:
    kind = blanks.filled(phrase_of(part, "improvise"), moment, seat)
    return kind and Text(kind.en[:200], kind.fr[:200])


def _judge_improvised(part: Part, moment: Moment, seat: int, answer: str | bool | None) -> Iterator[Effect]:
    """The answer is first the player's words, and then whether the table accepts them."""
    kind = _kind_for(part, moment, seat) or phrase_of(part, "improvise")
    if isinstance(answer, bool):
        if not answer:
            yield Penalise("forgot-to-say", _FAILURE.format(it=kind), who=seat)
        return
    if part["fresh"] and answer is not None:
        used = moment.kept("used", [])
        if _plain(answer) in used:
            yield Penalise(call=Text("That has been said already!", "Déjà dit !"), who=seat)
            return
        yield moment.keep("used", [*used, _plain(answer)][-_MOST_USED:], "deal")
    if part["judge"] == "table" and _plain(answer or "") not in map(_plain, part["also"]):
        # It does not quote them: a muted player's words must not reach the table.
        question = Text("Did {name} say {it}?", "{name} a-t-il bien dit {it} ?")
        yield Poll(question.format(name=moment.table.name(seat), it=kind), topic=moment.topic_to_resume())


def _tell_improvise(part: Part) -> Text:
    told = Text("must say {it}", "doit dire {it}").format(it=blanks.told(phrase_of(part, "improvise")))
    if part["fresh"]:
        told = Text("{told} not yet said in this deal", "{told} sans redite dans la donne").format(told=told)
    if part["judge"] == "table":
        told = Text("{told} (the table votes)", "{told} (la table vote)").format(told=told)
    return told


SAY = Word(
    "say",
    Text("Say something", "Dire quelque chose"),
    Wording(Text("The words", "Les mots")),
    _owed(Say, "say"),
    _tell_owed(Text("must say {it}", "doit dire {it}"), "say"),
    {
        "fr": _FRENCH,
        "also": _ALSO,
        "times": _TIMES,
        "last": Flag(Text("After everything else", "Après tout le reste"), default=False),
        "before_moving": _BEFORE,
        "cost": _COST,
    },
)
DO = Word(
    "do",
    Text("Make a gesture", "Faire un geste"),
    Wording(Text("The gesture", "Le geste"), strict=False),
    _owed(Do, "do"),
    _tell_owed(Text("must make the gesture {it}", "doit faire le geste {it}"), "do"),
    {"fr": _LOOSE_FRENCH, "also": _ALSO, "times": _TIMES, "before_moving": _BEFORE, "cost": _COST},
)
OTHER_SPEECH = (
    Word(
        "speak",
        Text("Say something of a kind", "Dire quelque chose d’un certain genre"),
        Choice(Text("What kind", "Quel genre"), {key: kind[0] for key, kind in _KINDS.items()}),
        _speak,
        lambda part: Text("must say {it}", "doit dire {it}").format(it=_KINDS[part["speak"]][0]),
        resume=_judge_spoken,
    ),
    Word(
        "improvise",
        Text("Say something that the table judges", "Dire quelque chose que la table juge"),
        Wording(Text("What, such as “an animal”", "Quoi, comme « un animal »")),
        _improvise,
        _tell_improvise,
        {
            "fr": _FRENCH,
            "also": _ALSO,
            "fresh": Flag(Text("No repeats in a deal", "Sans redite dans la donne"), default=False),
            "judge": Choice(Text("Who judges", "Qui juge"), _JUDGES, default="table"),
        },
        resume=_judge_improvised,
    ),
    Word(
        "recite",
        Text("Say the next of a series", "Dire la suite d’une série"),
        Phrases(Text("The series", "La série"), Phrase(Text("Words", "Mots")), 16, fewest=2),
        _recite,
        _tell_recite,
        {
            "fr": _FRENCH_LIST,
            "nth": Amount(Text("Which (0: the next)", "Lequel (0 : le suivant)"), 0, 16, default=0),
        },
    ),
    Word(
        "ask",
        Text("Name a suit, a rank or a number", "Nommer une enseigne, un rang ou un nombre"),
        Choice(Text("What to name", "Quoi nommer"), ASKED),
        _ask,
        lambda part: Text(
            "must name {it} (the choice is remembered {lasts})",
            "doit nommer {it} (ce choix est retenu {lasts})",
        ).format(it=ASKED[part["ask"]], lasts=LASTS.titles[part["lasts"]]),
        {"lasts": LASTS},
    ),
    Word(
        "choose",
        Text("Say one of several phrases", "Dire une formule parmi plusieurs"),
        Phrases(Text("The phrases", "Les formules"), Phrase(Text("Words", "Mots")), 16, fewest=2),
        _choose,
        lambda part: Text(
            "must say {it} (the choice is remembered {lasts})", "doit dire {it} (ce choix est retenu {lasts})"
        ).format(it=_one_of(part), lasts=LASTS.titles[part["lasts"]]),
        {"fr": _FRENCH_LIST, "lasts": LASTS},
    ),
)
