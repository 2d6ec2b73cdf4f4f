"""The words of `then`. Each turns into effects, given the moment and the seats that `who` stands for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import evolve

from brelan import Text
from brelan_mao._builder.conditions import FRENCH, WORDS
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.values import BLANK, Choice, Choices, Flag, Phrase, Whole, Yes
from brelan_mao._builder.word import (
    AND,
    CARD,
    LASTS,
    RANK_NUMBERS,
    RANK_SPELLINGS,
    RANKS,
    SUIT_LETTERS,
    SUIT_SPELLINGS,
    SUITS,
    TOKEN,
    WHENS,
    Part,
    Word,
    counted,
    listed,
    phrase_of,
    quoted,
)
from brelan_mao._card import SUIT_NAMES, Card
from brelan_mao._effects import (
    Again,
    Allow,
    AsIfPlayed,
    CountAs,
    Debt,
    Do,
    Effect,
    Follow,
    Forbid,
    Hide,
    Hurry,
    Move,
    Penalise,
    Reverse,
    Say,
    Show,
    Skip,
    Suspend,
    Swap,
    Take,
)

Seats = Sequence[int]
_MOST_KEPT = 99
_MOVES = ("play", "draw")
_YES = Yes(Text("Yes", "Oui"))
_CARDS = Whole(Text("How many cards", "Combien de cartes"), 1, 5, name="cards")
_SOME = Whole(Text("How many", "Combien"), 1, 9, name="some")

# Phrases and gestures

_COLOURS = {"red": Text("red", "rouge"), "black": Text("black", "noir")}
_BLANK_NAMES = {
    "card": Text("the card’s name", "nom de la carte"),
    "rank": Text("the card’s rank", "rang de la carte"),
    "suit": Text("the card’s suit", "enseigne de la carte"),
    "colour": Text("the card’s colour", "couleur de la carte"),
    "other-colour": Text("the opposite colour", "couleur opposée"),
    "hand": Text("how many cards they hold", "son nombre de cartes"),
    "counter": Text("the counter", "valeur du compteur"),
}
_ANSWERS = {
    "suit": {word: SUIT_NAMES[letter] for word, letter in SUIT_LETTERS.items()},
    "rank": {word: Card.of(rank, "S").rank_name for word, rank in RANK_NUMBERS.items()},
}
_ASKED = {"suit": Text("a suit", "une enseigne"), "rank": Text("a rank", "un rang")}


def _fill(phrase: Text, blanks: dict[str, Text], form: str = "{}") -> Text:
    def fill(language: str) -> str:
        return BLANK.sub(lambda found: form.format(blanks[found[1]][language]), phrase[language])

    return Text(fill("en"), fill("fr"))


def _blanks(moment: Moment, seat: int) -> dict[str, Text]:
    card = moment.card_at(0) or Card("JK")
    numbers = {"hand": len(moment.hand(seat)), "counter": moment.latest("counter")}
    return {
        "card": card.spoken,
        "rank": card.rank_name,
        "suit": SUIT_NAMES.get(card.suit, card.spoken),
        "colour": _COLOURS.get(card.colour, card.spoken),
        "other-colour": _COLOURS["black" if card.colour == "red" else "red"],
    } | {name: Text(str(number), str(number)) for name, number in numbers.items()}


def _say(part: Part, moment: Moment, seats: Seats) -> list[Say]:
    phrase = phrase_of(part, "say")
    if "{" not in phrase.en + phrase.fr:
        return [Say(phrase, who=seats, topic=moment.topic)]
    return [Say(_fill(phrase, _blanks(moment, seat)), who=seat, topic=moment.topic) for seat in seats]


def _ask(part: Part, moment: Moment, seats: Seats) -> list[Say]:
    answers, late = _ANSWERS[part["ask"]], "late" if moment.when in _MOVES else "now"
    call = Text("Failure to name {it}!", "Oublié de nommer {it} !").format(it=_ASKED[part["ask"]])
    topic = f"{moment.topic} {part['ask']} {part['lasts']} {late}"
    return [Say(next(iter(answers.values())), who=seats, answers=answers, topic=topic, call=call)]


# Cards

_ONLY = {
    "always": Text("in every way", "en tout"),
    "effects": Text("for its effects only", "pour ses effets seulement"),
    "pile": Text("once it is on the pile", "une fois posée"),
}


def _count_as(part: Part, moment: Moment, seats: Seats) -> list[CountAs]:
    rank = next((RANK_NUMBERS[word] for word in part["count_as"] if word in RANKS), None)
    suit = next((SUIT_LETTERS[word] for word in part["count_as"] if word in SUITS), None)
    return [CountAs(rank, suit, None if part["only"] == "always" else part["only"])]


def _tell_count_as(part: Part) -> Text:
    first, *second = part["count_as"]
    card = (RANKS | SUITS)[first]
    if second:
        card = Text("{rank} of {suit}", "{rank} de {suit}").format(
            rank=card, suit=_ANSWERS["suit"][second[0]]
        )
    told = Text("the card counts as {card} {only}", "la carte compte comme {card} {only}")
    if part["only"] == "always":
        told = Text("the card counts as {card}", "la carte compte comme {card}")
    return told.format(card=card, only=_ONLY[part["only"]])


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


# What the rule remembers

_TAGS = {
    "phrase": Text("phrases and gestures", "les phrases et les gestes"),
    "order": Text("the order of play", "l’ordre du jeu"),
    "cards": Text("moving cards", "les déplacements de cartes"),
    "speech": Text("silence", "le silence"),
    "match": Text("matching", "la correspondance des cartes"),
}


def _add(moment: Moment, key: str, amount: int, lasts: str) -> Effect:
    return moment.keep(key, max(0, min(_MOST_KEPT, moment.latest(key) + amount)), lasts)


def _lasting(told: Text, part: Part) -> Text:
    usual = part["lasts"] == LASTS.default
    return told if usual else Text("{told} {lasts}").format(told=told, lasts=LASTS.titles[part["lasts"]])


def _told(key: str, en: str, fr: str, thing: Text | None = None) -> Callable[[Part], Text]:
    def tell(part: Part) -> Text:
        told = Text(en, fr).format(n=part[key] if thing is None else counted(part[key], thing))
        return _lasting(told, part) if "lasts" in part else told

    return tell


def _plain(key: str, title: Text, told: Text, run: Callable[..., Any], whens: Sequence[str] = ()) -> Word:
    return Word(key, title, _YES, run, lambda part: told, whens=whens or tuple(WHENS))


# These are about `who`, and are told without their subject.
_PERSONAL = (
    Word(
        "say",
        Text("Say something", "Dire quelque chose"),
        Phrase(Text("The words", "Les mots"), blanks=True),
        _say,
        lambda part: Text("must say {it}", "doit dire {it}").format(
            it=quoted(_fill(phrase_of(part, "say"), _BLANK_NAMES, "[{}]"))
        ),
        {"fr": evolve(FRENCH, blanks=True)},
    ),
    Word(
        "do",
        Text("Make a gesture", "Faire un geste"),
        evolve(WORDS, title=Text("The gesture", "Le geste"), name=""),
        lambda part, at, seats: [Do(phrase_of(part, "do"), who=seats, topic=at.topic)],
        lambda part: Text("must make the gesture {it}", "doit faire le geste {it}").format(
            it=quoted(phrase_of(part, "do"))
        ),
        {"fr": FRENCH},
    ),
    Word(
        "take",
        Text("Take cards", "Prendre des cartes"),
        _CARDS,
        lambda part, at, seats: [Take(part["take"], who=seats)],
        _told("take", "takes {n}", "prend {n}", CARD),
    ),
    Word(
        "penalise",
        Text("Be penalised", "Être pénalisé"),
        _CARDS,
        lambda part, at, seats: [Penalise(cards=part["penalise"], who=seats)],
        _told("penalise", "gets a penalty of {n}", "reçoit une pénalité de {n}", CARD),
        whens=[when for when in WHENS if when != "penalty"],
    ),
    _plain(
        "receive",
        Text("Get one of the player’s cards", "Recevoir une carte du joueur"),
        Text("gets the player’s newest card", "reçoit la carte la plus récente du joueur"),
        _give,
    ),
    _plain(
        "swap",
        Text("Swap hands with the player", "Échanger sa main avec le joueur"),
        Text("swaps hands with the player", "échange sa main avec le joueur"),
        _swap,
    ),
    _plain(
        "show",
        Text("Show the hand", "Montrer sa main"),
        Text("shows their hand", "montre sa main"),
        lambda part, at, seats: [Show(who=seats)],
    ),
    _plain(
        "hide",
        Text("Lay the hand face down", "Poser sa main face cachée"),
        Text("lays their hand face down until their turn", "pose sa main face cachée jusqu’à son tour"),
        lambda part, at, seats: [Hide(who=seats)],
    ),
    Word(
        "ask",
        Text("Name a suit or a rank", "Nommer une enseigne ou un rang"),
        Choice(Text("What to name", "Quoi nommer"), _ASKED),
        _ask,
        lambda part: Text(
            "must name {it}, which stands {lasts}", "doit nommer {it}, qui vaut {lasts}"
        ).format(it=_ASKED[part["ask"]], lasts=LASTS.titles[part["lasts"]]),
        {"lasts": LASTS},
    ),
    Word(
        "mark",
        Text("Be marked, or no longer", "Être marqué, ou ne plus l’être"),
        Flag(Text("Marked", "Marqué")),
        lambda part, at, seats: [at.keep(f"mark {seat}", part["mark"], part["lasts"]) for seat in seats],
        lambda part: (
            _lasting(Text("is marked", "est marqué"), part)
            if part["mark"]
            else Text("is no longer marked", "n’est plus marqué")
        ),
        {"lasts": LASTS},
    ),
    Word(
        "earn",
        Text("Earn tokens", "Gagner des jetons"),
        _SOME,
        lambda part, at, seats: [_add(at, f"tokens {seat}", part["earn"], "game") for seat in seats],
        _told("earn", "earns {n}", "gagne {n}", TOKEN),
    ),
    Word(
        "pay",
        Text("Pay tokens", "Payer des jetons"),
        _SOME,
        lambda part, at, seats: [_add(at, f"tokens {seat}", -part["pay"], "game") for seat in seats],
        _told("pay", "pays {n}", "paie {n}", TOKEN),
    ),
)

_ALLOWED = {
    "match": Text("the card may go on anything", "la carte se pose sur n’importe quoi"),
    "turn": Text("the card may be played out of turn", "la carte peut être jouée hors tour"),
}
_GENERAL = (
    _plain(
        "forbid",
        Text("The move is forbidden", "Le coup est interdit"),
        Text("the move is forbidden", "le coup est interdit"),
        lambda part, at, seats: [Forbid("bad-card" if at.when == "play" else "other")],
        _MOVES,
    ),
    Word(
        "allow",
        Text("The card is allowed", "La carte est permise"),
        Choice(Text("In what way", "De quelle façon"), _ALLOWED),
        lambda part, at, seats: [Allow(part["allow"])],
        lambda part: _ALLOWED[part["allow"]],
        whens=("play",),
    ),
    Word(
        "skip",
        Text("Skip players", "Sauter des joueurs"),
        Whole(Text("How many", "Combien"), 1, 5),
        lambda part, at, seats: [Skip(part["skip"])],
        _told("skip", "the turn skips {n}", "le tour saute {n}", Text("player", "joueur")),
    ),
    _plain(
        "reverse",
        Text("Reverse play", "Inverser le sens du jeu"),
        Text("play changes direction", "le jeu change de sens"),
        lambda part, at, seats: [Reverse()],
    ),
    _plain(
        "again",
        Text("The player moves again", "Le joueur rejoue"),
        Text("the player moves again", "le joueur rejoue"),
        lambda part, at, seats: [Again()],
        (*_MOVES, "turn"),
    ),
    Word(
        "hurry",
        Text("Hurry the next turn", "Presser le tour suivant"),
        Whole(Text("Seconds", "Secondes"), 2, 15),
        lambda part, at, seats: [Hurry(part["hurry"])],
        _told("hurry", "the next player has {n} seconds", "le joueur suivant a {n} secondes"),
    ),
    Word(
        "debt",
        Text("The next player owes cards", "Le suivant doit piocher"),
        _CARDS,
        lambda part, at, seats: [Debt(part["debt"], at.topic)],
        _told(
            "debt",
            "the next player must draw {n}, or add to that debt in the same way",
            "le joueur suivant doit piocher {n}, ou alourdir cette dette de la même façon",
            CARD,
        ),
        whens=("play",),
    ),
    Word(
        "follow",
        Text("Set the suit to follow", "Imposer l’enseigne à suivre"),
        Choice(Text("Suit", "Enseigne"), SUITS, spellings=SUIT_SPELLINGS),
        lambda part, at, seats: [Follow(SUIT_LETTERS[part["follow"]])],
        lambda part: Text("the suit to follow becomes {it}", "l’enseigne à suivre devient {it}").format(
            it=_ANSWERS["suit"][part["follow"]]
        ),
    ),
    _plain(
        "flip",
        Text("Flip a stock card onto the pile", "Retourner une carte de la pioche"),
        Text(
            "the top card of the stock is flipped onto the pile",
            "la première carte de la pioche est retournée sur la défausse",
        ),
        lambda part, at, seats: [Move("stock", "discard")],
    ),
    Word(
        "count_as",
        Text("The card counts as another", "La carte compte comme une autre"),
        Choices(
            Text("A rank, a suit or both", "Un rang, une enseigne ou les deux"),
            Choice(Text("As", "Comme"), RANKS | SUITS, spellings=RANK_SPELLINGS | SUIT_SPELLINGS),
            2,
        ),
        _count_as,
        _tell_count_as,
        {"only": Choice(Text("How far", "Dans quelle mesure"), _ONLY, default="always")},
        whens=("play",),
    ),
    _plain(
        "fire",
        Text("The turned-up card fires", "La carte retournée agit"),
        Text(
            "the turned-up card acts as if the player had laid it",
            "la carte retournée agit comme si le joueur l’avait posée",
        ),
        lambda part, at, seats: [AsIfPlayed(who=at.seat)],
        ("deal",),
    ),
    Word(
        "suspend",
        Text("Suspend other rules", "Suspendre d’autres règles"),
        Choices(Text("Those on", "Celles sur"), Choice(Text("Kind", "Genre"), _TAGS)),
        lambda part, at, seats: [Suspend(part["suspend"], turns=part["turns"])],
        lambda part: Text(
            "the rules on {tags} are suspended for {n}", "les règles sur {tags} sont suspendues pendant {n}"
        ).format(
            tags=listed([_TAGS[tag] for tag in part["suspend"]], AND),
            n=counted(part["turns"], Text("turn", "tour")),
        ),
        {"turns": Whole(Text("For how many turns", "Pendant combien de tours"), 1, 12, default=1)},
    ),
    Word(
        "set",
        Text("Set the counter", "Régler le compteur"),
        Whole(Text("To", "À"), 0, _MOST_KEPT),
        lambda part, at, seats: [at.keep("counter", part["set"], part["lasts"])],
        _told("set", "the counter is set to {n}", "le compteur passe à {n}"),
        {"lasts": LASTS},
    ),
    Word(
        "add",
        Text("Add to the counter", "Augmenter le compteur"),
        _SOME,
        lambda part, at, seats: [_add(at, "counter", part["add"], part["lasts"])],
        _told("add", "the counter goes up by {n}", "le compteur augmente de {n}"),
        {"lasts": LASTS},
    ),
)
PERSONAL = frozenset(word.key for word in _PERSONAL)
# A form lists them in this order, the most usual first.
OUTCOMES = {word.key: word for word in (*_PERSONAL[:4], *_GENERAL[:7], *_PERSONAL[4:], *_GENERAL[7:])}
