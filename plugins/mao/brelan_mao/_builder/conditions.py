"""The words of `if`. A test gives None if its card does not exist, and then fails even with `not`."""

from collections.abc import Callable
from typing import Any

from brelan import Text
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import Choice, Choices, Flag, Phrase, Whole, folded, words_in
from brelan_mao._builder.word import (
    CARD,
    OR,
    RANK_NUMBERS,
    RANK_SPELLINGS,
    RANKS,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUITS,
    TOKEN,
    WHOS,
    Part,
    Word,
    counted,
    listed,
    phrase_of,
    quoted,
)
from brelan_mao._card import Card

_PLACES = {
    "card": Text("the card", "la carte"),
    "below": Text("the card below", "la carte du dessous"),
    "two-below": Text("the second card below", "la deuxième carte en dessous"),
    "three-below": Text("the third card below", "la troisième carte en dessous"),
}
_DEPTHS = {place: depth for depth, place in enumerate(_PLACES)}
_WHICH = Text("Which card", "Quelle carte")
_IN_HAND = Text("one of the player’s cards", "une des cartes du joueur")
_OF_ANY = Choice(_WHICH, {**_PLACES, "hand": _IN_HAND}, default="card", name="of-any")
_OF = Choice(_WHICH, _PLACES, default="card", name="of")
_WITH = Choice(Text("Compared with", "Comparée à"), _PLACES, default="below", name="with")
_NOT = Flag(Text("The opposite", "Le contraire"), default=False, name="not")
_BOUND = Choice(
    Text("Exactly?", "Exactement ?"),
    {
        "exactly": Text("exactly", "exactement"),
        "more": Text("or more", "ou plus"),
        "less": Text("or less", "ou moins"),
    },
    default="exactly",
    name="or",
)
_COUNT = Whole(Text("How many", "Combien"), 0, 99, name="count")
_TRUTH = Flag(Text("It is so", "C’est le cas"), name="truth")
_IS, _IS_NOT = Text("is", "est"), Text("is not", "n’est pas")


def _is(part: Part) -> Text:
    return _IS_NOT if part["not"] else _IS


def _place(place: str, when: str) -> Text:
    on_pile = place == "card" and when != "play"
    return Text("the top card", "la carte du dessus") if on_pile else _PLACES[place]


def _reaches(number: int, part: Part, key: str) -> bool:
    wanted: int = part[key]
    return {"exactly": number == wanted, "more": number >= wanted, "less": number <= wanted}[part["or"]]


def _bounded(amount: Text, part: Part, *, plainly: bool = False) -> Text:
    forms = {
        "exactly": Text("{n}") if plainly else Text("exactly {n}", "exactement {n}"),
        "more": Text("at least {n}", "au moins {n}"),
        "less": Text("at most {n}", "au plus {n}"),
    }
    return forms[part["or"]].format(n=amount)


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
    return word == card.colour or card.suit == SUIT_LETTERS.get(
        moment.kept("suit") if word == "named" else word
    )


def _one_card(key: str, title: Text, kinds: Choice, fits: Callable[[Card, str, Moment], bool]) -> Word:
    def test(part: Part, moment: Moment) -> bool | None:
        if part["of"] == "hand":
            return any(fits(card, word, moment) for card in moment.hand(moment.seat) for word in part[key])
        card = moment.card_at(_DEPTHS[part["of"]])
        return None if card is None else any(fits(card, word, moment) for word in part[key])

    def tell(part: Part, when: str) -> Text:
        what = listed([kinds.titles[word] for word in part[key]], OR)
        if part["of"] == "hand" and part["not"]:
            none = Text("none of the player’s cards is {what}", "aucune carte du joueur n’est {what}")
            return none.format(what=what)
        card = _IN_HAND if part["of"] == "hand" else _place(part["of"], when)
        return Text("{card} {be} {what}").format(card=card, be=_is(part), what=what)

    return Word(key, title, Choices(kinds.title, kinds), test, tell, {"of": _OF_ANY, "not": _NOT})


# Two cards

_LIKENESSES = {
    "rank": Text("of the same rank as", "du même rang que"),
    "suit": Text("of the same suit as", "de la même enseigne que"),
    "colour": Text("of the same colour as", "de la même couleur que"),
    "card": Text("the twin of", "la jumelle de"),
}


def _pair(part: Part, moment: Moment) -> tuple[Card, Card] | None:
    one, other = moment.card_at(_DEPTHS[part["of"]]), moment.card_at(_DEPTHS[part["with"]])
    return None if one is None or other is None else (one, other)


def _tell_pair(part: Part, when: str, link: Text) -> Text:
    one, other = _place(part["of"], when), _place(part["with"], when)
    return Text("{one} {be} {link} {other}").format(one=one, be=_is(part), link=link, other=other)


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
        return (ranks > 0 or key == "apart") and _reaches(ranks, part, key)

    def tell(part: Part, when: str) -> Text:
        ranks = _bounded(counted(part[key], Text("rank", "rang")), part, plainly=True)
        return _tell_pair(part, when, link.format(n=ranks))

    ranks = Whole(Text("By how many ranks", "De combien de rangs"), 1, 12, name="ranks")
    return Word(key, title, ranks, test, tell, {"or": _BOUND, "of": _OF, "with": _WITH, "not": _NOT})


# Numbers and plain facts


def _number(key: str, title: Text, measure: Callable[[Moment], int], told: Text, thing: Text | None) -> Word:
    def tell(part: Part, when: str) -> Text:
        amount = Text(str(part[key])) if thing is None else counted(part[key], thing)
        return told.format(n=_bounded(amount, part, plainly=thing is None or not part[key]))

    return Word(key, title, _COUNT, lambda part, at: _reaches(measure(at), part, key), tell, {"or": _BOUND})


def _fact(key: str, test: Callable[[Moment], bool], yes: Text, no: Text) -> Word:
    title = Text(yes.en.capitalize(), yes.fr.capitalize())
    return Word(
        key, title, _TRUTH, lambda part, at: test(at) == part[key], lambda part, _: yes if part[key] else no
    )


_WHOSE = {who: WHOS[who] for who in ("player", "next", "previous")}


def _hand(part: Part, moment: Moment) -> bool:
    seat = moment.table.after(moment.seat, {"player": 0, "next": 1, "previous": -1}[part["whose"]])
    return _reaches(len(moment.hand(seat)), part, "hand")


def _tell_hand(part: Part, when: str) -> Text:
    left = when == "play" and part["whose"] == "player"
    told = (
        Text("{who} is left with {n}", "{who} reste avec {n}")
        if left
        else Text("{who} holds {n}", "{who} a {n}")
    )
    return told.format(who=_WHOSE[part["whose"]], n=_bounded(counted(part["hand"], CARD), part))


def _owes(moment: Moment) -> int:
    if moment.owed is not None:
        return moment.owed
    return sum(duty.seat == moment.seat and not duty.gesture for duty in moment.table.duties)


def _penalties(moment: Moment) -> int:
    mine = [h.turn for h in moment.table.history if h.kind == "penalty" and h.seat == moment.seat]
    return mine.count(mine[-1] if mine and moment.when == "penalty" else moment.table.turns)


def _in_turn(moment: Moment) -> bool:
    if moment.in_turn is not None:
        return moment.in_turn
    # The turn has moved on by the time that the words sent with a move are heard.
    table, last = moment.table, moment.table.last_move
    just_moved = last is not None and last.seat == moment.seat and last.at == table.now
    return table.turn == moment.seat or (just_moved and moment.when in ("say", "do", "penalty"))


# What happened

_MOVES = {"play": Text("a play", "une carte jouée"), "draw": Text("a draw", "une pioche")}
_MOVES["timeout"] = Text("a timeout", "un temps écoulé")
_SEVERAL = {"play": Text("plays", "des cartes jouées"), "draw": Text("draws", "des pioches")}
_SEVERAL["timeout"] = Text("timeouts", "des temps écoulés")
_REASONS = {
    "bad-card": Text("a bad card", "une mauvaise carte"),
    "out-of-turn": Text("moving out of turn", "un coup hors tour"),
    "too-slow": Text("being slow", "lenteur"),
    "forgot-to-say": Text("a forgotten phrase", "une phrase oubliée"),
    "forgot-to-do": Text("a forgotten gesture", "un geste oublié"),
    "talking": Text("talking", "bavardage"),
    "lying": Text("lying", "mensonge"),
    "false-mao": Text("a false Mao", "un faux Mao"),
}


def _after(part: Part, moment: Moment) -> bool:
    kind = {"play": "played", "draw": "drew", "timeout": "timed_out"}[part["after"]]
    return [move.kind for move in moment.earlier_moves()[: part["times"]]] == [kind] * int(part["times"])


def _tell_after(part: Part, when: str) -> Text:
    if part["times"] == 1:
        told = Text("the move before was {no}{it}", "le coup précédent {was} {it}")
        was, move = "n’était pas" if part["not"] else "était", _MOVES[part["after"]]
    else:
        told = Text("the {n} moves before were {no}all {it}", "les {n} coups précédents {was} tous {it}")
        was, move = "n’étaient pas" if part["not"] else "étaient", _SEVERAL[part["after"]]
    return told.format(n=part["times"], no="not " * part["not"], was=was, it=move)


def _either(yes: Text, no: Text, what: Callable[[Part], Any]) -> Callable[[Part, str], Text]:
    return lambda part, when: (no if part["not"] else yes).format(it=what(part))


def _tell_words(part: Part, when: str) -> Text:
    told = Text("their words include {it}", "ses mots comprennent {it}")
    if when == "do":
        told = Text("the gesture {be} {it}", "le geste {be} {it}")
    elif part["not"]:
        told = Text("their words do not include {it}", "ses mots ne comprennent pas {it}")
    return told.format(be=_is(part), it=quoted(phrase_of(part, "words")))


WORDS = Phrase(Text("The words", "Les mots"), name="words")
FRENCH = Phrase(Text("In French, if it differs", "En français, si cela diffère"), default="", name="fr")

_ALL = (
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
        {"of": _OF, "with": _WITH, "not": _NOT},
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
        "hand",
        Text("The size of a hand", "La taille d’une main"),
        _COUNT,
        _hand,
        _tell_hand,
        {"or": _BOUND, "whose": Choice(Text("Whose", "Celle de qui"), _WHOSE, default="player")},
    ),
    Word(
        "after",
        Text("The move before", "Le coup précédent"),
        Choice(Text("It was", "C’était"), _MOVES),
        _after,
        _tell_after,
        {"times": Whole(Text("Times running", "Fois de suite"), 1, 6, default=1), "not": _NOT},
    ),
    Word(
        "words",
        Text("What was said or done", "Ce qui a été dit ou fait"),
        WORDS,
        lambda part, at: phrase_of(part, "words") in at.heard,
        _tell_words,
        {"fr": FRENCH, "not": _NOT},
        whens=("say", "do"),
    ),
    Word(
        "letters",
        Text("Letters in a word said", "Des lettres dans un mot dit"),
        Phrase(Text("The letters", "Les lettres")),
        lambda part, at: any("".join(words_in(part["letters"])) in word for word in at.spare),
        _either(
            Text("a word contains {it}", "un mot contient {it}"),
            Text("no word contains {it}", "aucun mot ne contient {it}"),
            lambda part: quoted(Text(part["letters"])),
        ),
        {"not": _NOT},
        whens=("say",),
    ),
    Word(
        "reason",
        Text("The penalty’s reason", "Le motif de la pénalité"),
        Choices(Text("It is for", "C’est pour"), Choice(Text("Reason", "Motif"), _REASONS)),
        lambda part, at: at.name in part["reason"],
        _either(
            Text("it is for {it}", "c’est pour {it}"),
            Text("it is not for {it}", "ce n’est pas pour {it}"),
            lambda part: listed([_REASONS[reason] for reason in part["reason"]], OR),
        ),
        {"not": _NOT},
        whens=("penalty",),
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
        Text("time", "pénalité"),
    ),
    _number(
        "owes",
        Text("Phrases that the player owes", "Les phrases que doit le joueur"),
        _owes,
        Text("the player owes {n}", "le joueur doit {n}"),
        Text("phrase", "phrase"),
    ),
    _fact(
        "in_turn",
        _in_turn,
        Text("it is the player’s turn", "c’est le tour du joueur"),
        Text("it is not the player’s turn", "ce n’est pas le tour du joueur"),
    ),
    _fact(
        "dealer",
        lambda at: at.seat == at.table.dealer,
        Text("the player is the dealer", "le joueur est le donneur"),
        Text("the player is not the dealer", "le joueur n’est pas le donneur"),
    ),
    _fact(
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
        Text("player", "joueur"),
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
    _fact(
        "marked",
        lambda at: bool(at.kept(f"mark {at.seat}")),
        Text("the player is marked", "le joueur est marqué"),
        Text("the player is not marked", "le joueur n’est pas marqué"),
    ),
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
)
CONDITIONS = {word.key: word for word in _ALL}
