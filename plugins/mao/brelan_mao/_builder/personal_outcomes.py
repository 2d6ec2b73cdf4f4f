"""The words of `then` that happen to `who`. They are told without their subject."""

from collections.abc import Iterator

from brelan import Text
from brelan_mao._builder.amending_outcomes import STANDING_OUTCOMES
from brelan_mao._builder.card_outcomes import CARD_OUTCOMES
from brelan_mao._builder.conditions import FRENCH
from brelan_mao._builder.formulas import Amount
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.notes import NOTE
from brelan_mao._builder.outcome_parts import (
    CARDS,
    MOVES,
    SOME,
    Seats,
    add,
    for_each,
    lasting,
    plain,
    told_as,
)
from brelan_mao._builder.speech_outcomes import DO, OTHER_SPEECH, SAY
from brelan_mao._builder.trading import TRADE
from brelan_mao._builder.values import Flag, Phrase
from brelan_mao._builder.word import (
    CARD,
    LASTS,
    OCCASIONS,
    TOKEN,
    Part,
    Thing,
    Word,
    phrase_of,
    quoted,
)
from brelan_mao._effects import (
    Effect,
    GiveTurn,
    GoOut,
    Hide,
    Move,
    Penalise,
    Score,
    Skip,
    Swap,
    Take,
)


def _give(part: Part, moment: Moment, seats: Seats) -> Iterator[Effect]:
    hand = moment.hand(moment.seat)
    for seat in seats:
        # Nobody goes out by giving their last card away.
        if seat != moment.seat and len(hand) - moment.changed.get("given", 0) > 1:
            moment.changed["given"] = moment.changed.get("given", 0) + 1
            yield Move(moment.seat, seat)


def _swap(part: Part, moment: Moment, seats: Seats) -> list[Swap]:
    """Going out comes first: an emptied hand is not swapped."""
    others = [
        seat for seat in seats if seat != moment.seat and moment.hand(seat) and moment.hand(moment.seat)
    ]
    return [Swap(moment.seat, seat) for seat in others[:1]]


def _penalise(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
    call = phrase_of(part, "call") if part["call"] else None
    run = for_each("penalise", CARDS, lambda count, who: Penalise(call=call, cards=count, who=who))
    return run(part, moment, seats)


def _tell_penalise(part: Part) -> Text:
    told = told_as("penalise", Text("gets a penalty of {n}", "reçoit une pénalité de {n}"), CARD)(part)
    if not part["call"]:
        return told
    return Text("{told} ({call})").format(told=told, call=quoted(phrase_of(part, "call")))


_TURNS = Amount(Text("How many turns", "Combien de tours"), 1, 5)
_POINTS = Amount(Text("Points, more or fewer", "Points, en plus ou en moins"), -5, 5, least=-13)
# What wins is decided by the cards. A rule that let a word win would be its author's secret way to do so.
_OF_PLAY = (*MOVES, "turn", "receive", "hold")
PERSONAL_OUTCOMES = (
    SAY,
    DO,
    Word(
        "take",
        Text("Take cards", "Prendre des cartes"),
        CARDS,
        for_each("take", CARDS, lambda count, seats: Take(count, who=seats)),
        told_as("take", Text("takes {n}", "prend {n}"), CARD),
    ),
    Word(
        "penalise",
        Text("Be penalised", "Être pénalisé"),
        CARDS,
        _penalise,
        _tell_penalise,
        {"call": Phrase(Text("The call", "L’annonce"), default=""), "fr": FRENCH},
        whens=[when for when in OCCASIONS if when != "penalty"],
    ),
    plain(
        "receive",
        Text("Get one of the player’s cards", "Recevoir une carte du joueur"),
        Text("gets the player’s newest card", "reçoit la carte la plus récente du joueur"),
        _give,
    ),
    plain(
        "swap",
        Text("Swap hands with the player", "Échanger sa main avec le joueur"),
        Text("swaps hands with the player", "échange sa main avec le joueur"),
        _swap,
    ),
    TRADE,
    *CARD_OUTCOMES,
    plain(
        "hide",
        Text("Lay the hand face down", "Poser sa main face cachée"),
        Text("lays their hand face down until their turn", "pose sa main face cachée jusqu’à son tour"),
        lambda part, at, seats: [Hide(who=seats)],
    ),
    *OTHER_SPEECH,
    Word(
        "mark",
        Text("Be marked, or no longer", "Être marqué, ou ne plus l’être"),
        Flag(Text("Marked", "Marqué")),
        lambda part, at, seats: [at.keep(f"mark {seat}", part["mark"], part["lasts"]) for seat in seats],
        lambda part: (
            lasting(Text("is marked", "est marqué"), part)
            if part["mark"]
            else Text("is no longer marked", "n’est plus marqué")
        ),
        {"lasts": LASTS},
    ),
    NOTE,
    Word(
        "earn",
        Text("Earn tokens", "Gagner des jetons"),
        SOME,
        lambda part, at, seats: [add(at, f"tokens {seat}", part["earn"], seat, "game") for seat in seats],
        told_as("earn", Text("earns {n}", "gagne {n}"), TOKEN),
    ),
    Word(
        "pay",
        Text("Pay tokens", "Payer des jetons"),
        SOME,
        lambda part, at, seats: [
            add(at, f"tokens {seat}", part["pay"], seat, "game", sign=-1) for seat in seats
        ],
        told_as("pay", Text("pays {n}", "paie {n}"), TOKEN),
    ),
    plain(
        "get_turn",
        Text("Get the turn", "Prendre la main"),
        Text("gets the turn", "prend la main"),
        lambda part, at, seats: [GiveTurn(seats[0])],
    ),
    Word(
        "lose_turns",
        Text("Lose turns", "Passer des tours"),
        _TURNS,
        for_each("lose_turns", _TURNS, lambda count, seats: Skip(count, who=seats)),
        told_as(
            "lose_turns", Text("loses {n}", "perd {n}"), Thing(Text("turn", "tour"), Text("turns", "tours"))
        ),
    ),
    *STANDING_OUTCOMES,
    plain(
        "win",
        Text("Go out at once", "Sortir aussitôt"),
        Text("is out at once, as a winner", "sort aussitôt, en vainqueur"),
        lambda part, at, seats: [GoOut(who=seats)],
        _OF_PLAY,
    ),
    Word(
        "score",
        Text("Score points", "Marquer des points"),
        _POINTS,
        for_each("score", _POINTS, lambda count, seats: Score(count, who=seats)),
        told_as(
            "score", Text("scores {n}", "marque {n}"), Thing(Text("point", "point"), Text("points", "points"))
        ),
        whens=(*_OF_PLAY, "out", "penalty"),
    ),
)
