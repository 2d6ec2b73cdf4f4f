"""The words of `if`."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from brelan import Text
from brelan_mao._builder.card_conditions import CARD_CONDITIONS
from brelan_mao._builder.comparing import BOUND, NOT, bounded, fact, is_or_not, reaches
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.notes import NOTED
from brelan_mao._builder.number_conditions import NUMBER
from brelan_mao._builder.occasion_conditions import OCCASION_CONDITIONS
from brelan_mao._builder.values import IN_FRENCH, Choice, Choices, Phrase, Phrases, Whole, folded, words_in
from brelan_mao._builder.word import (
    CARD,
    OCCASIONS,
    OR,
    PERSON,
    PHRASE,
    TIME_CAUGHT,
    TOKEN,
    WHENS,
    WHOS,
    Part,
    Thing,
    Word,
    counted,
    listed,
    phrase_of,
    quoted,
)

_COUNT = Whole(Text("How many", "Combien"), 0, 99, name="count")


# Numbers and plain facts


def _number(key: str, title: Text, measure: Callable[[Moment], int], told: Text, thing: Thing | None) -> Word:
    def tell(part: Part, when: str) -> Text:
        amount = Text(str(part[key])) if thing is None else counted(part[key], thing)
        return told.format(n=bounded(amount, part, plainly=thing is None or not part[key]))

    return Word(key, title, _COUNT, lambda part, at: reaches(measure(at), part, key), tell, {"or": BOUND})


_WHOSE = {who: WHOS[who] for who in ("player", "next", "previous")}


def _hand(part: Part, moment: Moment) -> bool:
    seat = moment.table.after(moment.seat, {"player": 0, "next": 1, "previous": -1}[part["whose"]])
    return reaches(len(moment.hand(seat)), part, "hand")


def _tell_hand(part: Part, when: str) -> Text:
    left = when == "play" and part["whose"] == "player"
    told = (
        Text("{who} is left with {n}", "{who} reste avec {n}")
        if left
        else Text("{who} holds {n}", "{who} a {n}")
    )
    return told.format(who=_WHOSE[part["whose"]], n=bounded(counted(part["hand"], CARD), part))


def _owes(moment: Moment) -> int:
    if moment.owed is not None:
        return moment.owed
    return sum(duty.seat == moment.seat and not duty.gesture for duty in moment.table.duties)


def _penalties(moment: Moment) -> int:
    now = ("penalty", moment.seat, moment.table.turns)
    return sum((each.kind, each.seat, each.turn) == now for each in moment.table.history)


def _in_turn(moment: Moment) -> bool:
    if moment.in_turn is not None:
        return moment.in_turn
    # The turn has moved on by the time that the words sent with a move are heard.
    table = moment.table
    last = moment.table.last_move
    just_moved = last is not None and last.seat == moment.seat and last.at == table.now
    return table.turn == moment.seat or (just_moved and moment.when in ("say", "do", "penalty"))


# What happened

_MOVES = {"play": Text("a play", "une carte jouée"), "draw": Text("a draw", "une pioche")}
_MOVES["timeout"] = Text("a timeout", "un temps écoulé")
_SEVERAL = {"play": Text("plays", "des cartes jouées"), "draw": Text("draws", "des pioches")}
_SEVERAL["timeout"] = Text("timeouts", "des temps écoulés")
REASONS = {
    "bad-card": Text("a bad card", "une mauvaise carte"),
    "out-of-turn": Text("moving out of turn", "un coup hors tour"),
    "too-slow": Text("being slow", "lenteur"),
    "forgot-to-say": Text("a forgotten phrase", "une phrase oubliée"),
    "forgot-to-do": Text("a forgotten gesture", "un geste oublié"),
    "talking": Text("talking", "bavardage"),
    "lying": Text("lying", "mensonge"),
    "false-mao": Text("a false Mao", "un faux Mao"),
    "no-thanks": Text("not saying thanks", "un merci oublié"),
    "swearing": Text("swearing", "un juron"),
    "name-in-vain": Text("taking the name in vain", "le nom prononcé en vain"),
    "point-of-order": Text("acting in a point of order", "un acte durant un point d’ordre"),
    "false-penalty": Text("a wrong accusation", "une fausse accusation"),
    "cheating": Text("cheating", "triche"),
    "telling": Text("telling a rule", "une règle dévoilée"),
}


def _after(part: Part, moment: Moment) -> bool:
    kind = {"play": "played", "draw": "drew", "timeout": "timed_out"}[part["after"]]
    return [move.kind for move in moment.earlier_moves()[: part["times"]]] == [kind] * int(part["times"])


def _tell_after(part: Part, when: str) -> Text:
    if part["times"] == 1:
        was = Text("the move before was {it}", "le coup précédent était {it}")
        was_not = Text("the move before was not {it}", "le coup précédent n’était pas {it}")
        move = _MOVES[part["after"]]
    else:
        was = Text("the {n} moves before were all {it}", "les {n} coups précédents étaient tous {it}")
        was_not = Text(
            "the {n} moves before were not all {it}", "les {n} coups précédents n’étaient pas tous {it}"
        )
        move = _SEVERAL[part["after"]]
    return (was_not if part["not"] else was).format(n=part["times"], it=move)


def _either(yes: Text, no: Text, what: Callable[[Part], Any]) -> Callable[[Part, str], Text]:
    return lambda part, when: (no if part["not"] else yes).format(it=what(part))


def wordings_of(part: Part) -> list[Text]:
    """All that a `words` condition looks for."""
    return [phrase_of(part, "words"), *(Text(each, each) for each in part["also"])]


def _tell_words(part: Part, when: str) -> Text:
    told = Text("their words include {it}", "ses mots comprennent {it}")
    if when == "do":
        told = Text("the gesture {be} {it}", "le geste {be} {it}")
    elif when in ("met", "missed"):
        told = Text("it {be} {it}", "cela {be} {it}")
    elif part["not"]:
        told = Text("their words do not include {it}", "ses mots ne comprennent pas {it}")
    return told.format(be=is_or_not(part), it=listed([quoted(phrase) for phrase in wordings_of(part)], OR))


_WHERE = {
    "anywhere": Text("contains", "contient"),
    "start": Text("starts with", "commence par"),
    "end": Text("ends with", "finit par"),
}


def _letters(part: Part, moment: Moment) -> bool:
    tests: dict[str, Callable[[str, str], bool]] = {
        "anywhere": str.__contains__,
        "start": str.startswith,
        "end": str.endswith,
    }
    return any(tests[part["at"]](word, "".join(words_in(part["letters"]))) for word in moment.spare)


def _tell_letters(part: Part, when: str) -> Text:
    told = Text("a word {has} {it}", "un mot {has} {it}")
    if part["not"]:
        told = Text("no word {has} {it}", "aucun mot ne {has} {it}")
    return told.format(has=_WHERE[part["at"]], it=quoted(Text(part["letters"])))


WORDS = Phrase(Text("The words", "Les mots"), name="words")
FRENCH = Phrase(IN_FRENCH, default="", name="fr")
# All the conditions of a rule must fit in one `Listen`.
_OR_WORDS = Phrases(
    Text("Or any of these", "Ou l’un de ceux-ci"), Phrase(Text("Words", "Mots")), 12, default=[]
)

_ALL = (
    *CARD_CONDITIONS,
    Word(
        "hand",
        Text("The size of a hand", "La taille d’une main"),
        _COUNT,
        _hand,
        _tell_hand,
        {"or": BOUND, "whose": Choice(Text("Whose", "Celle de qui"), _WHOSE, default="player")},
    ),
    NUMBER,
    Word(
        "after",
        Text("The move before", "Le coup précédent"),
        Choice(Text("It was", "C’était"), _MOVES),
        _after,
        _tell_after,
        {"times": Whole(Text("Times running", "Fois de suite"), 1, 6, default=1), "not": NOT},
    ),
    Word(
        "words",
        Text("What was said or done", "Ce qui a été dit ou fait"),
        WORDS,
        lambda part, at: any(phrase in at.heard for phrase in wordings_of(part)),
        _tell_words,
        {"fr": FRENCH, "not": NOT, "also": _OR_WORDS},
        whens=("say", "do", "met", "missed", "answer", "accuse"),
    ),
    Word(
        "letters",
        Text("Letters in a word said", "Des lettres dans un mot dit"),
        Phrase(Text("The letters", "Les lettres")),
        _letters,
        _tell_letters,
        {"not": NOT, "at": Choice(Text("Where in the word", "Où dans le mot"), _WHERE, default="anywhere")},
        whens=("say",),
    ),
    Word(
        "reason",
        Text("The penalty’s reason", "Le motif de la pénalité"),
        Choices(Text("It is for", "C’est pour"), Choice(Text("Reason", "Motif"), REASONS)),
        lambda part, at: at.name in part["reason"],
        _either(
            Text("it is for {it}", "c’est pour {it}"),
            Text("it is not for {it}", "ce n’est pas pour {it}"),
            lambda part: listed([REASONS[reason] for reason in part["reason"]], OR),
        ),
        {"not": NOT},
        whens=("penalty", "accuse"),
    ),
    Word(
        "event",
        Text("The event’s name", "Le nom de l’événement"),
        Phrase(Text("Its name, such as “song”", "Son nom, comme « song »")),
        lambda part, at: folded(at.name) == folded(part["event"]),
        lambda part, _: Text("it is {it}", "c’est {it}").format(it=quoted(Text(part["event"]))),
        whens=("event",),
    ),
    _number(
        "penalties",
        Text("Penalties in this turn", "Les pénalités de ce tour"),
        _penalties,
        Text("the player has been penalised {n} in this turn", "le joueur a reçu {n} dans ce tour"),
        TIME_CAUGHT,
    ),
    _number(
        "owes",
        Text("Phrases that the player owes", "Les phrases que doit le joueur"),
        _owes,
        Text("the player owes {n}", "le joueur doit {n}"),
        PHRASE,
    ),
    fact(
        "in_turn",
        _in_turn,
        Text("it is the player’s turn", "c’est le tour du joueur"),
        Text("it is not the player’s turn", "ce n’est pas le tour du joueur"),
    ),
    fact(
        "dealer",
        lambda at: at.seat == at.table.dealer,
        Text("the player is the dealer", "le joueur est le donneur"),
        Text("the player is not the dealer", "le joueur n’est pas le donneur"),
    ),
    fact(
        "reversed",
        lambda at: at.table.direction < 0,
        Text("play is reversed", "le sens du jeu est inversé"),
        Text("play is not reversed", "le sens du jeu n’est pas inversé"),
    ),
    _number(
        "players",
        Text("The number in play", "Le nombre de joueurs en jeu"),
        lambda at: len(at.table.seats),
        Text("the table has {n} in play", "la table compte {n} en jeu"),
        PERSON,
    ),
    Word(
        "chance",
        Text("Chance", "Le hasard"),
        Whole(Text("One time in", "Une fois sur"), 2, 20),
        lambda part, at: at.table.roll(part["chance"], at.label) == 0,
        lambda part, _: Text(
            "luck will have it (one time in {n})", "le sort le veut (une fois sur {n})"
        ).format(n=part["chance"]),
    ),
    fact(
        "marked",
        lambda at: bool(at.kept(f"mark {at.seat}")),
        Text("the player is marked", "le joueur est marqué"),
        Text("the player is not marked", "le joueur n’est pas marqué"),
    ),
    NOTED,
    _number(
        "tokens",
        Text("The player’s tokens", "Les jetons du joueur"),
        lambda at: at.kept(f"tokens {at.seat}"),
        Text("the player has {n}", "le joueur a {n}"),
        TOKEN,
    ),
    _number(
        "counter",
        Text("The rule’s counter", "Le compteur de la règle"),
        lambda at: at.kept("counter"),
        Text("the counter is {n}", "le compteur vaut {n}"),
        None,
    ),
    *OCCASION_CONDITIONS,
)
# What can be tested on any occasion can also be tested "always".
CONDITIONS = {
    word.key: evolve(word, whens=tuple(WHENS)) if word.whens == OCCASIONS else word for word in _ALL
}
