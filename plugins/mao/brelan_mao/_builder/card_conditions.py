"""The words of `if` that look at cards. A test gives None for a missing card, and fails even with `not`."""

from collections.abc import Callable

from brelan import Text
from brelan_mao._builder.comparing import BOUND, NOT, TRUTH, bounded, is_or_not, reaches
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import Choice, Choices, Whole
from brelan_mao._builder.word import (
    OR,
    PLACES,
    RANK_NUMBERS,
    RANK_SPELLINGS,
    RANKS,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUITS,
    Part,
    Thing,
    Word,
    counted,
    listed,
)
from brelan_mao._card import Card

_WHICH = Text("Which card", "Quelle carte")
_IN_HAND = Text("one of the player’s cards", "une des cartes du joueur")
_OF_ANY = Choice(_WHICH, {**PLACES, "hand": _IN_HAND}, default="card", name="of-any")
WHICH_CARD = Choice(_WHICH, PLACES, default="card", name="of")
_WITH = Choice(Text("Compared with", "Comparée à"), PLACES, default="below", name="with")


def place_told(place: str, when: str) -> Text:
    on_pile = place == "card" and when != "play"
    return Text("the top card", "la carte du dessus") if on_pile else PLACES[place]


# One card

_RANK_SETS = {
    "face": (Text("a face card", "une figure"), {11, 12, 13}),
    "number": (Text("a number from 2 to 10", "un nombre de 2 à 10"), set(range(2, 11))),
    "odd": (Text("of odd rank", "de rang impair"), set(range(1, 14, 2))),
    "even": (Text("of even rank", "de rang pair"), set(range(2, 14, 2))),
    "joker": (Text("a joker", "un joker"), {0}),
}
_RANK_TITLES = RANKS | {word: title for word, (title, _) in _RANK_SETS.items()}
_RANK_TITLES["named"] = Text("of the rank that was named", "du rang qui a été nommé")
_RANKS_OF = {word: {rank} for word, rank in RANK_NUMBERS.items()} | {w: r for w, (_, r) in _RANK_SETS.items()}
_SUIT_TITLES = SUITS | {"red": Text("red", "rouge"), "black": Text("black", "noire")}
_SUIT_TITLES["named"] = Text("of the suit that was named", "de l’enseigne qui a été nommée")


def _has_rank(card: Card, word: str, moment: Moment) -> bool:
    return card.rank in _RANKS_OF.get(moment.kept("rank", "") if word == "named" else word, ())


def _has_suit(card: Card, word: str, moment: Moment) -> bool:
    word = moment.kept("suit") if word == "named" else word
    return word == card.colour or card.suit == SUIT_LETTERS.get(word)


def _one_card(key: str, title: Text, kinds: Choice, fits: Callable[[Card, str, Moment], bool]) -> Word:
    def test(part: Part, moment: Moment) -> bool | None:
        if part["of"] == "hand":
            return any(fits(card, word, moment) for card in moment.hand(moment.seat) for word in part[key])
        card = moment.card_in(part["of"], moment.seat)
        return None if card is None else any(fits(card, word, moment) for word in part[key])

    def tell(part: Part, when: str) -> Text:
        what = listed([kinds.titles[word] for word in part[key]], OR)
        if part["of"] == "hand" and part["not"]:
            none = Text("none of the player’s cards is {what}", "aucune carte du joueur n’est {what}")
            return none.format(what=what)
        card = _IN_HAND if part["of"] == "hand" else place_told(part["of"], when)
        return Text("{card} {be} {what}").format(card=card, be=is_or_not(part), what=what)

    return Word(key, title, Choices(kinds.title, kinds), test, tell, {"of": _OF_ANY, "not": NOT})


# Two cards

_LIKENESSES = {
    "rank": Text("of the same rank as", "du même rang que"),
    "suit": Text("of the same suit as", "de la même enseigne que"),
    "colour": Text("of the same colour as", "de la même couleur que"),
    "card": Text("the twin of", "la jumelle de"),
}


def _pair(part: Part, moment: Moment) -> tuple[Card, Card] | None:
    one = moment.card_in(part["of"], moment.seat)
    other = moment.card_in(part["with"], moment.seat)
    return None if one is None or other is None else (one, other)


def _tell_pair(part: Part, when: str, link: Text) -> Text:
    one = place_told(part["of"], when)
    other = place_told(part["with"], when)
    return Text("{one} {be} {link} {other}").format(one=one, be=is_or_not(part), link=link, other=other)


def _same(part: Part, moment: Moment) -> bool | None:
    if (pair := _pair(part, moment)) is None:
        return None
    one, other = (card if part["same"] == "card" else getattr(card, part["same"]) for card in pair)
    return bool(one == other)


def _distance(key: str, title: Text, link: Text, measure: Callable[[int], int]) -> Word:
    def test(part: Part, moment: Moment) -> bool | None:
        pair = _pair(part, moment)
        if pair is None or not (pair[0].rank and pair[1].rank):
            return None
        ranks = measure(pair[0].rank - pair[1].rank)
        return (ranks > 0 or key == "apart") and reaches(ranks, part, key)

    def tell(part: Part, when: str) -> Text:
        ranks = bounded(
            counted(part[key], Thing(Text("rank", "rang"), Text("ranks", "rangs"))), part, plainly=True
        )
        return _tell_pair(part, when, link.format(n=ranks))

    ranks = Whole(Text("By how many ranks", "De combien de rangs"), 1, 12, name="ranks")
    return Word(key, title, ranks, test, tell, {"or": BOUND, "of": WHICH_CARD, "with": _WITH, "not": NOT})


def _playable(part: Part, moment: Moment) -> bool:
    playable = moment.playable(moment.seat)
    if part["of"] == "hand":
        return bool(playable) == bool(part["playable"])
    return (moment.card_in(part["of"], moment.seat) in playable) == bool(part["playable"])


def _tell_playable(part: Part, when: str) -> Text:
    if part["of"] != "hand":
        told = Text("{card} {be} playable", "{card} {be} jouable")
        return told.format(card=PLACES[part["of"]], be=is_or_not({"not": not part["playable"]}))
    if part["playable"]:
        return Text("the player has a playable card", "le joueur a une carte jouable")
    return Text("the player has no playable card", "le joueur n’a aucune carte jouable")


_HELD = {"hand": _IN_HAND} | {key: PLACES[key] for key in ("drawn", "received", "highest", "lowest")}
CARD_CONDITIONS = (
    _one_card(
        "rank",
        Text("A card’s rank", "Le rang d’une carte"),
        Choice(Text("One of these ranks", "Un de ces rangs"), _RANK_TITLES, spellings=RANK_SPELLINGS),
        _has_rank,
    ),
    _one_card(
        "suit",
        Text("A card’s suit or colour", "L’enseigne ou la couleur d’une carte"),
        Choice(Text("One of these", "Une de celles-ci"), _SUIT_TITLES, spellings=SUIT_SPELLINGS),
        _has_suit,
    ),
    Word(
        "same",
        Text("Two cards are alike", "Deux cartes se ressemblent"),
        Choice(
            Text("They share", "Elles ont en commun"),
            {
                "rank": Text("their rank", "le rang"),
                "suit": Text("their suit", "l’enseigne"),
                "colour": Text("their colour", "la couleur"),
                "card": Text("everything", "tout"),
            },
        ),
        _same,
        lambda part, when: _tell_pair(part, when, _LIKENESSES[part["same"]]),
        {"of": WHICH_CARD, "with": _WITH, "not": NOT},
    ),
    _distance(
        "higher",
        Text("A card is higher", "Une carte est plus haute"),
        Text("{n} above", "{n} au-dessus de"),
        int,
    ),
    _distance(
        "lower",
        Text("A card is lower", "Une carte est plus basse"),
        Text("{n} under", "{n} au-dessous de"),
        lambda n: -n,
    ),
    _distance(
        "apart",
        Text("The gap between two cards", "L’écart entre deux cartes"),
        Text("{n} away from", "à {n} de"),
        abs,
    ),
    Word(
        "playable",
        Text("A card in hand could be laid", "Une carte en main est jouable"),
        TRUTH,
        _playable,
        _tell_playable,
        {"of": Choice(_WHICH, _HELD, default="hand", name="of-held")},
    ),
)
