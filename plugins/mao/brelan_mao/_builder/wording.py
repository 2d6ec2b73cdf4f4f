"""A built rule, read back as one sentence. Each word tells itself; here they are joined as people speak.

Whatever is `reworded` here is English and French grammar. An installed language keeps the plain parts.
"""

import re

from brelan import Text
from brelan_mao._builder import formulas
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.form import Data, check, clauses
from brelan_mao._builder.number_conditions import KINDS
from brelan_mao._builder.outcomes import OUTCOMES, PERSONAL
from brelan_mao._builder.word import ABOUT_NOBODY, AND, WHENS, WHOS, Part, Thing, counted, listed, word_of

_ADJECTIVES = {"odd", "even", "red", "black", "named"}
_ABOUT_THE_CARD = re.compile("the card (?=is )")
_THE_PLAYER = WHOS["player"]
_COUNTING = Text("{test} (counting what they drew)", "{test} (en comptant ce qu’il a pioché)")


def sentence(data: object) -> Text:
    told = Text("; when ", " ; quand ").join(_clause(clause) for clause in clauses(check(data)))
    return Text("When {cases}.", "Quand {cases}.").format(cases=told)


def _clause(clause: Data) -> Text:
    when = clause["when"]
    conditions = clause.get("if", [])
    opening, conditions = _card_laid(conditions) if when == "play" else (_opening(clause), conditions)
    tests = [_pronoun(_told(part, when), when) for part in conditions]
    if when == "draw" and not _forbids(clause):
        tests = [
            _COUNTING.format(test=test) if _reads_own_hand(part) else test
            for part, test in zip(conditions, tests, strict=True)
        ]
    # French repeats its conjunction, as “que”.
    tests = [
        test.reworded(test.en, f"qu’{test.fr}" if test.fr[0] in "aeiou" else f"que {test.fr}")
        for test in tests
    ]
    if when == "hold" and tests:
        opening = Text("{opening} so that {test}", "{opening} de sorte {test}").format(
            opening=opening, test=tests.pop(0)
        )
    whole = Text("{this}, {that}")
    return whole.format(this=listed([opening, *tests], AND), that=outcomes_told(clause))


def _forbids(clause: Data) -> bool:
    return "forbid" in clause["then"][0]


def _opening(clause: Data) -> Text:
    """A draw is forbidden before it is made. Whatever else follows from it comes after."""
    if clause["when"] == "draw" and _forbids(clause):
        return Text("a player is about to draw", "un joueur va piocher")
    return WHENS[clause["when"]]


def _reads_own_hand(part: Part) -> bool:
    filled = word_of(part, CONDITIONS).filled(part)
    numbers = [part[key] for key in ("number", "is") if key in part and part[key] not in KINDS]
    places = {filled.get("of"), filled.get("with")}
    return (
        filled.get("whose") == "player"
        or not places.isdisjoint({"hand", "highest", "lowest"})
        or any(map(formulas.reads_own_hand, numbers))
    )


def _told(part: Part, when: str) -> Text:
    word = word_of(part, CONDITIONS)
    return word.tell(word.filled(part), when)


def _card_laid(conditions: list[Part]) -> tuple[Text, list[Part]]:
    """“A player lays a 6 that is red”, and the conditions that are about something else."""
    noun = None
    traits = []
    others = []
    about_the_card = []
    for part in conditions:
        told = _told(part, "play")
        kinds = part.get("rank") or part.get("suit")
        if not _ABOUT_THE_CARD.match(told.en):
            others.append(part)
            continue
        about_the_card.append(told)
        if noun is None and kinds and len(part) == 1 and _ADJECTIVES.isdisjoint(kinds):
            noun = told.reworded(told.en.removeprefix("the card is "), told.fr.removeprefix("la carte est "))
        else:
            traits.append(told.reworded(told.en.removeprefix("the card "), told.fr.removeprefix("la carte ")))
    card = noun or Text("a card", "une carte")
    if traits:
        # What follows agrees with “carte”, whatever the noun.
        link = " qui" if noun is None else ", carte qui"
        every = listed(traits, AND)
        card = card.reworded(f"{card.en} that {every.en}", f"{card.fr}{link} {every.fr}")
    plainly = listed([Text("a player lays a card", "un joueur pose une carte"), *about_the_card], AND)
    return plainly.reworded(f"a player lays {card.en}", f"un joueur pose {card.fr}"), others


def _plural(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s")) + space + rest


def _pronoun(told: Text, when: str) -> Text:
    """“They” for a subject that the opening has introduced. An event's opening introduces nobody."""
    if when in ABOUT_NOBODY:
        return told
    if told.en.startswith(f"{_THE_PLAYER.en} "):
        en = told.en.removeprefix(f"{_THE_PLAYER.en} ")
        fr = told.fr.removeprefix(f"{_THE_PLAYER.fr} ")
        return told.reworded(f"they {_plural(en)}", f"il {fr}")
    if told.en.endswith("the player’s turn"):
        return told.reworded(
            told.en.replace("the player’s", "their"), told.fr.replace("le tour du joueur", "son tour")
        )
    return told


def _who_told(who: str | int) -> Text:
    if isinstance(who, str):
        return WHOS[who]
    told = Text("the player {n} on", "le joueur assis {n} plus loin")
    if who < 0:
        told = Text("the player {n} back", "le joueur assis {n} avant")
    return told.format(n=counted(abs(who), Thing(Text("seat", "place"), Text("seats", "places"))))


def _subject(clause: Data) -> Text:
    who = clause.get("who", "player")
    subject = WHOS["turn-holder"] if who == "player" and clause["when"] in ABOUT_NOBODY else _who_told(who)
    if "except" in clause:
        told = Text("{who} except {spared}", "{who} sauf {spared}")
        subject = told.format(who=subject, spared=_who_told(clause["except"]))
    if "each_if" in clause:
        tests = listed([_pronoun(_told(part, "always"), "always") for part in clause["each_if"]], AND)
        subject = Text("{who}, if {tests},", "{who}, si {tests},").format(who=subject, tests=tests)
        subject = subject.reworded(subject.en, subject.fr.replace(", si il ", ", s’il "))
    return subject.reworded("they", "il") if subject == _THE_PLAYER else subject


def _outcome_told(part: Part, when: str) -> Text:
    """Some words mean a little more, or less, on one occasion than on another."""
    word = word_of(part, OUTCOMES)
    if when == "always" and word.key == "suspend":
        told = word.tell(word.filled(part) | {"now": True})
        return told.reworded(
            told.en.replace("this turn", "their turn"), told.fr.replace("ce tour-ci", "son tour")
        )
    told = word.tell(word.filled(part))
    if when == "always" and word.key == "show":
        return Text(
            "{told} whenever their cards change", "{told} chaque fois que ses cartes changent"
        ).format(told=told)
    if when != "play" and word.key == "count_as":
        return told.reworded(
            told.en.replace("the card", "the top card now", 1),
            told.fr.replace("la carte", "la carte du dessus", 1),
        )
    return told


def outcomes_told(clause: Data) -> Text:
    when = clause["when"]
    who = clause.get("who", "player")
    subject = _subject(clause)
    told = []
    has_subject = False
    for part in clause["then"]:
        word = word_of(part, OUTCOMES)
        words = _outcome_told(part, when)
        if word.key in PERSONAL:
            words = words.reworded(_plural(words.en), words.fr) if subject.en == "they" else words
            words = words if has_subject else Text("{who} {does}").format(who=subject, does=words)
        elif who == "player":
            words = _pronoun(words, when)
        has_subject = word.key in PERSONAL
        told.append(words)
    return listed(told, AND)
