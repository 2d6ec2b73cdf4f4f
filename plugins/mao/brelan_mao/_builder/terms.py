"""The numbers that a formula can name. One that has no value now, such as a missing card's rank, is None."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise, takewhile
from typing import NamedTuple

from brelan import Text
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.whom import seats_for
from brelan_mao._builder.word import SUIT_LETTERS
from brelan_mao._card import Card


class Term(NamedTuple):
    title: Text
    """For a player's number, it holds `{whose}`."""
    read: Callable[[Moment, int], int | None]
    """It is given the seat whose number it is."""


def _rank_in(place: str) -> Callable[[Moment, int], int | None]:
    def read(moment: Moment, seat: int) -> int | None:
        card = moment.card_in(place, seat)
        return card.rank if card is not None and card.rank else None

    return read


def _suit(moment: Moment, seat: int) -> int | None:
    card = moment.card_at(0)
    return list(SUIT_LETTERS.values()).index(card.suit) + 1 if card is not None and card.suit else None


def _run(follows: Callable[[Card, Card], bool]) -> Callable[[Moment, int], int]:
    """How many cards, from the top of the pile down, each follow the one below in this way."""

    def read(moment: Moment, seat: int) -> int:
        cards = moment.pile()[::-1]
        breaks = (length for length, pair in enumerate(pairwise(cards), 1) if not follows(*pair))
        return next(breaks, len(cards))

    return read


def _seen(moment: Moment, seat: int) -> int:
    cards = moment.pile()
    return sum(card.rank == cards[-1].rank for card in cards)


def _seconds(moment: Moment, seat: int) -> int | None:
    return next((int(moment.table.now - move.at) for move in moment.earlier_moves()), None)


def _hands(moment: Moment) -> list[int]:
    return [len(moment.hand(seat)) for seat in {moment.seat, *moment.table.seats}]


def _named(moment: Moment, seat: int) -> int | None:
    return int(moment.recalled("number")) or None


def _die(moment: Moment, seat: int) -> int:
    moment.rolled = True
    return moment.table.die


def _waiting(moment: Moment, seat: int) -> int:
    theirs = {duty.seat for duty in moment.table.duties if duty.topic.startswith(moment.topic)}
    return len(theirs - {seat})


def _held(fits: Callable[[Card, Card], bool]) -> Callable[[Moment, int], int]:
    """How many cards of a hand fit, each being compared with the card."""

    def read(moment: Moment, seat: int) -> int:
        top = moment.card_at(0) or Card("JK")
        return sum(fits(card, top) for card in moment.hand(seat))

    return read


def _of_suit(letter: str) -> Callable[[Moment, int], int]:
    return _held(lambda card, top: card.suit == letter)


def _most_sharing(fact: Callable[[Card], object]) -> Callable[[Moment, int], int]:
    return lambda moment, seat: max(Counter(map(fact, moment.hand(seat))).values(), default=0)


def _straight(moment: Moment, seat: int) -> int:
    ranks = {card.rank for card in moment.hand(seat) if card.rank}
    return max((len(list(takewhile(ranks.__contains__, range(low, 14)))) for low in ranks), default=0)


OF_THE_TABLE = {
    "rank": Term(Text("the card’s rank", "le rang de la carte"), _rank_in("card")),
    "below": Term(Text("the rank below", "le rang du dessous"), _rank_in("below")),
    "two_below": Term(Text("the rank two below", "le deuxième rang en dessous"), _rank_in("two-below")),
    "three_below": Term(
        Text("the rank three below", "le troisième rang en dessous"), _rank_in("three-below")
    ),
    "first": Term(
        Text("the rank of the deal’s first card", "le rang de la carte retournée"), _rank_in("first")
    ),
    "kept": Term(Text("the rank of the remembered card", "le rang de la carte retenue"), _rank_in("kept")),
    "stock": Term(Text("the rank on top of the stock", "le rang du dessus de la pioche"), _rank_in("stock")),
    "suit": Term(
        Text("the suit’s number (♠ 1, ♥ 2, ♦ 3, ♣ 4)", "le numéro d’enseigne (♠ 1, ♥ 2, ♦ 3, ♣ 4)"), _suit
    ),
    "counter": Term(Text("the counter", "le compteur"), lambda at, seat: at.recalled("counter")),
    "named": Term(Text("the number that was named", "le nombre nommé"), _named),
    "die": Term(Text("the roll of a die", "le résultat d’un dé"), _die),
    "players": Term(Text("the number in play", "le nombre de joueurs"), lambda at, seat: len(at.table.seats)),
    "most": Term(Text("the largest hand", "la plus grande main"), lambda at, seat: max(_hands(at))),
    "fewest": Term(Text("the smallest hand", "la plus petite main"), lambda at, seat: min(_hands(at))),
    "laid": Term(
        Text("the number of cards laid in this deal", "le nombre de cartes posées dans la donne"),
        lambda at, seat: at.table.laid + (at.judging and at.card is not None),
    ),
    "seen": Term(Text("the number laid of this rank", "le nombre de cartes posées de ce rang"), _seen),
    "run_rank": Term(
        Text("the run of one rank", "la série d’un même rang"), _run(lambda a, b: a.rank == b.rank)
    ),
    "run_suit": Term(
        Text("the run of one suit", "la série d’une même enseigne"), _run(lambda a, b: a.suit == b.suit)
    ),
    "run_colour": Term(
        Text("the run of one colour", "la série d’une même couleur"), _run(lambda a, b: a.colour == b.colour)
    ),
    "rising": Term(Text("the run of rising ranks", "la série montante"), _run(lambda a, b: a.rank > b.rank)),
    "falling": Term(
        Text("the run of falling ranks", "la série descendante"), _run(lambda a, b: a.rank < b.rank)
    ),
    "deals": Term(Text("the deal’s number", "le numéro de la donne"), lambda at, seat: at.table.deals),
    "seconds": Term(
        Text("the time in seconds since the last move", "le temps en secondes depuis le dernier coup"),
        _seconds,
    ),
    "words": Term(Text("the number of words said", "le nombre de mots dits"), lambda at, seat: len(at.spare)),
    "cards": Term(
        Text(
            "the number of cards drawn, received or fined",
            "le nombre de cartes piochées, reçues ou infligées",
        ),
        lambda at, seat: at.cards,
    ),
    "waiting": Term(
        Text(
            "the number of others who owe this rule something",
            "le nombre des autres qui doivent quelque chose à cette règle",
        ),
        _waiting,
    ),
}
OF_A_HAND = {
    "hand": Term(
        Text("{whose} number of cards", "le nombre de cartes {whose}"), lambda at, seat: len(at.hand(seat))
    ),
    "total": Term(
        Text("{whose} total of ranks in hand", "le total des rangs {whose}"),
        lambda at, seat: sum(card.rank for card in at.hand(seat)),
    ),
    "highest": Term(Text("{whose} highest rank", "le plus haut rang {whose}"), _rank_in("highest")),
    "lowest": Term(Text("{whose} lowest rank", "le plus bas rang {whose}"), _rank_in("lowest")),
    "spades": Term(Text("{whose} number of spades", "le nombre de piques {whose}"), _of_suit("S")),
    "hearts": Term(Text("{whose} number of hearts", "le nombre de cœurs {whose}"), _of_suit("H")),
    "diamonds": Term(Text("{whose} number of diamonds", "le nombre de carreaux {whose}"), _of_suit("D")),
    "clubs": Term(Text("{whose} number of clubs", "le nombre de trèfles {whose}"), _of_suit("C")),
    "faces": Term(
        Text("{whose} number of face cards", "le nombre de figures {whose}"),
        _held(lambda card, top: card.face),
    ),
    "alike": Term(
        Text("{whose} number of cards of this rank", "le nombre de cartes de ce rang {whose}"),
        _held(lambda a, top: a.rank == top.rank),
    ),
    "suited": Term(
        Text("{whose} number of cards of this suit", "le nombre de cartes de cette enseigne {whose}"),
        _held(lambda card, top: card.suit == top.suit),
    ),
    "matching": Term(
        Text(
            "{whose} number of cards of this rank or suit",
            "le nombre de cartes de ce rang ou de cette enseigne {whose}",
        ),
        _held(lambda card, top: card.rank == top.rank or card.suit == top.suit),
    ),
    "playable": Term(
        Text("{whose} number of playable cards", "le nombre de cartes jouables {whose}"),
        lambda at, seat: len(at.playable(seat)),
    ),
    "of_a_kind": Term(
        Text("{whose} largest set of one rank", "le plus grand groupe d’un même rang {whose}"),
        _most_sharing(lambda card: card.rank),
    ),
    "of_a_suit": Term(
        Text("{whose} largest set of one suit", "le plus grand groupe d’une même enseigne {whose}"),
        _most_sharing(lambda card: card.suit),
    ),
    "straight": Term(
        Text("{whose} longest run of ranks in hand", "la plus longue suite en main {whose}"), _straight
    ),
}
OF_A_PLAYER = OF_A_HAND | {
    "drawn": Term(
        Text("{whose} last rank drawn as a move", "le dernier rang pioché à son tour {whose}"),
        _rank_in("drawn"),
    ),
    "received": Term(
        Text("{whose} last rank received", "le dernier rang reçu {whose}"), _rank_in("received")
    ),
    "own": Term(Text("{whose} previous rank laid", "le précédent rang posé {whose}"), _rank_in("own")),
    "tokens": Term(
        Text("{whose} number of tokens", "le nombre de jetons {whose}"),
        lambda at, seat: at.recalled(f"tokens {seat}"),
    ),
    "answer": Term(
        Text("{whose} last answer", "la dernière réponse {whose}"),
        lambda at, seat: at.recalled(f"answer {seat}") or None,
    ),
    "score": Term(Text("{whose} score", "le score {whose}"), lambda at, seat: at.table.score(seat)),
    "letters": Term(
        Text("{whose} length of name", "la longueur du nom {whose}"),
        lambda at, seat: sum(letter.isalpha() for letter in at.table.name(seat)),
    ),
}


class Owner(NamedTuple):
    """What may stand before a player's number, as in `next.hand`."""

    whose: Text
    seat: Callable[[Moment, int], int | None]


def _first(who: str) -> Callable[[Moment, int], int | None]:
    return lambda moment, seat: next(iter(seats_for(who, moment)), None)


OWNERS = {
    "player": Owner(Text("the player’s", "du joueur"), lambda at, seat: at.seat),
    "next": Owner(Text("the next player’s", "du suivant"), lambda at, seat: at.table.after(seat)),
    "previous": Owner(
        Text("the previous player’s", "du précédent"), lambda at, seat: at.table.after(seat, -1)
    ),
    "dealer": Owner(Text("the dealer’s", "du donneur"), lambda at, seat: at.table.dealer),
    "marked": Owner(Text("the marked player’s", "du joueur marqué"), _first("marked")),
    "opposite": Owner(Text("the opposite player’s", "du joueur d’en face"), _first("opposite")),
    "last_mover": Owner(Text("the last mover’s", "de l’auteur du coup précédent"), _first("last-mover")),
}
