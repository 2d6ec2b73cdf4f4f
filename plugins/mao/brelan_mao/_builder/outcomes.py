"""The words of `then`. Each turns into effects, given the moment and the seats that `who` stands for."""

from brelan import Text
from brelan_mao._builder import blanks
from brelan_mao._builder.amending_outcomes import AMENDING_A_PLAY, STANDING, SUSPEND
from brelan_mao._builder.blanks import Wording
from brelan_mao._builder.following_outcomes import FOLLOWING_OUTCOMES
from brelan_mao._builder.formulas import THE_PLAYERS, Amount, so_many
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.outcome_parts import (
    CARDS,
    MOST_KEPT,
    MOST_WORKED_OUT,
    MOVES,
    YES,
    Seats,
    add,
    lasting,
    once,
    plain,
    told_as,
)
from brelan_mao._builder.personal_outcomes import PERSONAL_OUTCOMES
from brelan_mao._builder.values import IN_FRENCH, Choice, Flag
from brelan_mao._builder.word import (
    ABOUT_NOBODY,
    CARD,
    LASTS,
    OCCASIONS,
    PERSON,
    PLACES,
    Part,
    Thing,
    Word,
    phrase_of,
    quoted,
)
from brelan_mao._effects import (
    Again,
    Alarm,
    AsIfPlayed,
    Debt,
    Effect,
    EndTurn,
    Hurry,
    Move,
    Poll,
    Reshuffle,
    Reverse,
    Rotate,
    Skip,
)


def _set(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
    number = _COUNTER.of(part["set"], moment, moment.seat)
    return [] if number is None else [moment.keep("counter", number, part["lasts"])]


def _tell_add(part: Part) -> Text:
    if isinstance(part["add"], int) and part["add"] < 0:
        return told_as("add", Text("the counter goes down by {n}", "le compteur baisse de {n}"))(
            part | {"add": -part["add"]}
        )
    return told_as(
        "add", Text("the counter goes up by {n}", "le compteur augmente de {n}"), None, THE_PLAYERS
    )(part)


def _remember(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
    card = moment.card_in(part["remember"], moment.seat)
    return [moment.keep("card", card and str(card), part["lasts"])]


def _timer(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
    """An alarm cannot be called off, so it is heeded only while the rule remembers whose it is."""
    seconds = _TIMER.of(part["timer"], moment, moment.seat)
    if not seconds:
        return [moment.keep("timer", None, "deal")]
    return [moment.keep("timer", [moment.seat], "deal"), Alarm("timer", max(seconds, _SHORTEST_TIMER))]


def _tell_timer(part: Part) -> Text:
    if part["timer"] == 0:
        return Text("the timer is stopped", "le minuteur est arrêté")
    told = Text("the timer is set to {n}", "le minuteur est réglé sur {n}")
    return told.format(n=so_many(part["timer"], _SECOND, THE_PLAYERS))


def _poll(part: Part, moment: Moment, seats: Seats) -> list[Poll]:
    question = blanks.filled(phrase_of(part, "poll"), moment, moment.seat)
    if question is None:
        return []
    return [Poll(Text(question.en[:280], question.fr[:280]), topic=moment.topic_for("verdict"))]


_SECOND = Thing(Text("second", "seconde"), Text("seconds", "secondes"))
_SHORTEST_TIMER = 2
_SKIPPED = Amount(Text("How many", "Combien"), 1, 5, most=99)
_HURRIED = Amount(Text("Seconds", "Secondes"), 2, 15, least=2, most=15)
_COUNTER = Amount(Text("To", "À"), 0, MOST_KEPT, most=MOST_WORKED_OUT)
_TIMER = Amount(Text("Seconds (0 stops it)", "Secondes (0 l’arrête)"), 0, 600, most=600)
_WAYS = {
    "next": Text("the next player", "au joueur suivant"),
    "previous": Text("the previous player", "au joueur précédent"),
}
_MOVES_AGAIN = Text("the player moves again", "le joueur rejoue")
_MAY_MOVE_AGAIN = Text(
    "the player may move again before the next one does", "le joueur peut rejouer avant le suivant"
)
_GENERAL = (
    Word(
        "skip",
        Text("Skip players", "Sauter des joueurs"),
        _SKIPPED,
        once("skip", _SKIPPED, lambda count, at: Skip(count)),
        told_as("skip", Text("the turn skips {n}", "le tour saute {n}"), PERSON, THE_PLAYERS),
    ),
    plain(
        "reverse",
        Text("Reverse play", "Inverser le sens du jeu"),
        Text("play changes direction", "le jeu change de sens"),
        lambda part, at, seats: [Reverse()],
    ),
    Word(
        "again",
        Text("The player moves again", "Le joueur rejoue"),
        YES,
        lambda part, at, seats: [Again(optional=part["optional"])],
        lambda part: _MAY_MOVE_AGAIN if part["optional"] else _MOVES_AGAIN,
        {"optional": Flag(Text("Only if they want to", "Seulement s’il le veut"), default=False)},
        whens=(*MOVES, "turn"),
    ),
    Word(
        "hurry",
        Text("Hurry the next turn", "Presser le tour suivant"),
        _HURRIED,
        once("hurry", _HURRIED, lambda seconds, at: Hurry(seconds)),
        told_as("hurry", Text("the next player has {n}", "le joueur suivant a {n}"), _SECOND, THE_PLAYERS),
    ),
    Word(
        "debt",
        Text("The next player owes cards", "Le suivant doit piocher"),
        CARDS,
        once("debt", CARDS, lambda count, at: Debt(count, at.topic)),
        told_as(
            "debt",
            Text(
                "the next player must draw {n}, or add to that debt in the same way",
                "le joueur suivant doit piocher {n}, ou alourdir cette dette de la même façon",
            ),
            CARD,
            THE_PLAYERS,
        ),
        whens=("play",),
    ),
    plain(
        "flip",
        Text("Flip a stock card onto the pile", "Retourner une carte de la pioche"),
        Text(
            "the top card of the stock is flipped onto the pile",
            "la première carte de la pioche est retournée sur la défausse",
        ),
        lambda part, at, seats: [Move("stock", "discard")],
    ),
    plain(
        "fire",
        Text("The turned-up card fires", "La carte retournée agit"),
        Text(
            "the turned-up card acts as if the player had laid it",
            "la carte retournée agit comme si le joueur l’avait posée",
        ),
        lambda part, at, seats: [AsIfPlayed(who=at.seat)],
        ("deal",),
    ),
    SUSPEND,
    Word(
        "set",
        Text("Set the counter", "Régler le compteur"),
        _COUNTER,
        _set,
        told_as("set", Text("the counter is set to {n}", "le compteur passe à {n}"), None, THE_PLAYERS),
        {"lasts": LASTS},
    ),
    Word(
        "add",
        Text("Add to the counter", "Augmenter le compteur"),
        Amount(Text("How many, more or fewer", "Combien, en plus ou en moins"), -9, 9),
        lambda part, at, seats: [add(at, "counter", part["add"], at.seat, part["lasts"])],
        _tell_add,
        {"lasts": LASTS},
    ),
    Word(
        "remember",
        Text("Remember a card", "Retenir une carte"),
        Choice(
            Text("Which card", "Quelle carte"), {key: title for key, title in PLACES.items() if key != "kept"}
        ),
        _remember,
        lambda part: lasting(
            Text("{it} is remembered", "{it} est retenue").format(it=PLACES[part["remember"]]), part
        ),
        {"lasts": LASTS},
    ),
    plain(
        "end_turn",
        Text("End the turn at once", "Finir le tour aussitôt"),
        Text("the turn passes on at once", "le tour passe aussitôt"),
        lambda part, at, seats: [EndTurn()],
        [when for when in OCCASIONS if when not in (*MOVES, "timeout", "deal", "skipped")],
    ),
    Word(
        "rotate",
        Text("Pass every hand on", "Faire tourner les mains"),
        Choice(Text("To", "Vers"), _WAYS),
        lambda part, at, seats: [Rotate(1 if part["rotate"] == "next" else -1)],
        lambda part: Text("every hand goes to {it}", "chaque main passe {it}").format(
            it=_WAYS[part["rotate"]]
        ),
    ),
    plain(
        "shuffle",
        Text("Shuffle the pile into the stock", "Rebattre la défausse dans la pioche"),
        Text("the pile is shuffled into the stock", "la défausse est rebattue dans la pioche"),
        lambda part, at, seats: [Reshuffle()],
    ),
    *AMENDING_A_PLAY,
    Word("timer", Text("Start the timer", "Lancer le minuteur"), _TIMER, _timer, _tell_timer),
    Word(
        "poll",
        Text("Have the table vote", "Faire voter la table"),
        Wording(Text("The question", "La question")),
        _poll,
        lambda part: Text("the others vote on {it}", "les autres votent sur {it}").format(
            it=quoted(blanks.told(phrase_of(part, "poll")))
        ),
        {"fr": Wording(IN_FRENCH, default="", name="fr")},
        whens=[when for when in OCCASIONS if when not in ("verdict", *ABOUT_NOBODY)],
    ),
)
PERSONAL = frozenset(word.key for word in PERSONAL_OUTCOMES)
# A form lists them in this order, the most usual first.
OUTCOMES = {
    word.key: word
    for word in (
        *PERSONAL_OUTCOMES[:4],
        *FOLLOWING_OUTCOMES,
        *_GENERAL[:5],
        *PERSONAL_OUTCOMES[4:],
        *_GENERAL[5:],
    )
}
TAGS = {
    "phrase": {"say", "do", "ask", "speak", "improvise", "recite", "choose"},
    "order": {"skip", "reverse", "again", "hurry", "get_turn", "lose_turns", "end_turn"},
    "cards": {"take", "receive", "swap", "trade", "flip", "debt", "move", "new_card", "rotate", "shuffle"},
}
"""A rule has a tag if it has one of its words."""
REMEMBERING = {"mark", "note", "earn", "pay", "set", "add", "remember", "timer", *STANDING}
REMEMBERING |= {"ask", "choose", "recite", "improvise"}
"""The words that leave something for a new deal to forget."""
