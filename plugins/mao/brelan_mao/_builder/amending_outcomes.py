"""The words of `then` that change what other rules do.

A standing outcome does nothing when its case fires, except to be switched on for `who`. It is consulted
later, by `amending.py`. With `when = "always"` it stands for whoever meets the case's conditions then.
"""

from collections.abc import Iterator

from brelan import Text
from brelan_mao._builder import formulas
from brelan_mao._builder.formulas import Amount
from brelan_mao._builder.moment import Moment
from brelan_mao._builder.outcome_parts import ANSWERS, EFFECT_KINDS, Seats, is_of_kind, lasting
from brelan_mao._builder.values import IN_FRENCH, Choice, Choices, Flag, Phrase, Whole, words_in
from brelan_mao._builder.word import AND, CARD, LASTS, WHENS, Part, Word, listed, phrase_of, quoted
from brelan_mao._effects import Cancel, Effect, Proposal, Suspend
from brelan_mao._phrases import as_spoken
from brelan_mao._verdicts import Rename

_MOST_AMENDED = 48
_EXEMPTIONS = {
    "penalties": Text("penalty cards", "des cartes de pénalité"),
    "phrases": Text("phrases and gestures", "des phrases et des gestes"),
    "silence": Text("silence", "du silence"),
    "matching": Text("matching the top card", "de suivre la carte du dessus"),
    "turn": Text("waiting for their turn", "d’attendre son tour"),
    "clock": Text("penalties for slowness", "des pénalités de lenteur"),
    "skips": Text("being skipped", "d’être sauté"),
    "taking": Text("taking cards for other rules", "de prendre des cartes pour d’autres règles"),
}
_TAGS = {
    "phrase": Text("phrases and gestures", "les phrases et les gestes"),
    "order": Text("the order of play", "l’ordre du jeu"),
    "cards": Text("moving cards", "les déplacements de cartes"),
    "speech": Text("silence", "le silence"),
    "match": Text("matching", "la correspondance des cartes"),
}
_KINDS = {kind: title for kind, (title, _) in EFFECT_KINDS.items()}
_CARD_WORDS = [*ANSWERS["suit"].values(), *ANSWERS["rank"].values(), *ANSWERS["colour"].values()]
FINE = Amount(Text("How many cards", "Combien de cartes"), 0, 5)


def _switch_on(part: Part, moment: Moment, seats: Seats) -> list[Effect]:
    return [moment.keep(f"standing {moment.address} {seat}", True, part["lasts"]) for seat in seats]


def _in_both_languages(phrase: Text) -> Text:
    """A suit, a rank or a colour is known in both, whichever it was written in, and in the singular too."""
    for known in _CARD_WORDS if phrase.en == phrase.fr else ():
        if words_in(phrase.en) in map(words_in, (known.en, known.fr, known.en.removesuffix("s"))):
            return known
    return phrase


def renames(part: Part) -> list[Rename]:
    old = _in_both_languages(Text(part["rename"], part["rename"]))
    new = _in_both_languages(phrase_of(part, "into"))
    return [Rename(old, new), Rename(new, old)] if part["mutual"] else [Rename(old, new)]


def _tell_rename(part: Part) -> Text:
    rename = renames(part)[0]
    told = Text("must say {new} for {old}", "doit dire {new} pour {old}")
    if part["mutual"]:
        told = Text("must say {new} for {old} and the reverse", "doit dire {new} pour {old} et inversement")
    new, old = (quoted(as_spoken(phrase.en, phrase.fr)) for phrase in (rename.new, rename.old))
    return lasting(told.format(new=new, old=old), part)


def _proposed(moment: Moment, kinds: list[str]) -> list[Proposal]:
    """What rules about going out propose is never touched, or nobody could."""
    others = [proposal for proposal in moment.proposals if "out" not in proposal.tags]
    return [each for each in others if "all" in kinds or is_of_kind(each.effect, kinds)][:_MOST_AMENDED]


def _cancel(part: Part, moment: Moment, seats: Seats) -> Iterator[Cancel]:
    yield from map(Cancel, _proposed(moment, part["cancel"]))


def _tell_kinds(told: Text, kinds: list[str]) -> Text:
    titles = _KINDS | {"all": Text("anything", "quoi que ce soit")}
    return told.format(it=listed([titles[kind] for kind in kinds], AND))


def _suspend(part: Part, moment: Moment, seats: Seats) -> list[Suspend]:
    return [Suspend(part["suspend"], turns=part["turns"], now=part["now"] or moment.when == "always")]


def _tell_suspend(part: Part) -> Text:
    if part["turns"] == 1:
        span = Text("this turn", "ce tour-ci") if part["now"] else Text("the next turn", "le tour suivant")
    elif part["now"]:
        span = Text("{n} turns, starting with this one", "{n} tours, celui-ci compris")
    else:
        span = Text("the next {n} turns", "les {n} tours suivants")
    told = Text(
        "the rules on {tags} are suspended for {span}", "les règles sur {tags} sont suspendues pendant {span}"
    )
    return told.format(
        tags=listed([_TAGS[tag] for tag in part["suspend"]], AND), span=span.format(n=part["turns"])
    )


SUSPEND = Word(
    "suspend",
    Text("Suspend other rules", "Suspendre d’autres règles"),
    Choices(Text("Those on", "Celles sur"), Choice(Text("Kind", "Genre"), _TAGS)),
    _suspend,
    _tell_suspend,
    {
        "turns": Whole(Text("For how many turns", "Pendant combien de tours"), 1, 12, default=1),
        "now": Flag(Text("From this turn, not the next", "Dès ce tour-ci"), default=False),
    },
    whens=tuple(WHENS),
)
STANDING_OUTCOMES = (
    Word(
        "exempt",
        Text("Be exempt, or immune", "Être dispensé, ou immunisé"),
        Choices(Text("From", "De quoi"), Choice(Text("From", "De quoi"), _EXEMPTIONS)),
        _switch_on,
        lambda part: lasting(
            Text("is exempt from {it}", "est dispensé {it}").format(
                it=listed([_EXEMPTIONS[each] for each in part["exempt"]], AND)
            ),
            part,
        ),
        {"lasts": LASTS},
        whens=tuple(WHENS),
    ),
    Word(
        "rename",
        Text("Rename a word or a suit", "Renommer un mot ou une enseigne"),
        Phrase(Text("The old words", "Les anciens mots")),
        _switch_on,
        _tell_rename,
        {
            "into": Phrase(Text("The new words", "Les nouveaux mots")),
            "fr": Phrase(IN_FRENCH, default="", name="fr"),
            "mutual": Flag(Text("And the reverse", "Et inversement"), default=False),
            "lasts": LASTS,
        },
        whens=tuple(WHENS),
    ),
    Word(
        "fine",
        Text("Change what penalties cost", "Changer le prix des pénalités"),
        FINE,
        _switch_on,
        lambda part: lasting(
            Text("takes {n} for each penalty", "prend {n} à chaque pénalité").format(
                n=formulas.so_many(part["fine"], CARD)
            ),
            part,
        ),
        {"lasts": LASTS},
        whens=tuple(WHENS),
    ),
)
STANDING = frozenset(word.key for word in STANDING_OUTCOMES)
AMENDING_A_PLAY = (
    Word(
        "cancel",
        Text("Cancel what the card does", "Annuler l’effet de la carte"),
        Choices(
            Text("Which effects", "Quels effets"),
            Choice(Text("Effect", "Effet"), {"all": Text("all", "tous"), **_KINDS}),
        ),
        _cancel,
        lambda part: _tell_kinds(
            Text("no other rule answers it with {it}", "aucune autre règle n’y répond par {it}"),
            part["cancel"],
        ),
        whens=("play",),
    ),
    Word(
        "twice",
        Text("Double what the card does", "Doubler l’effet de la carte"),
        Choices(Text("Which effects", "Quels effets"), Choice(Text("Effect", "Effet"), _KINDS)),
        lambda part, at, seats: [proposal.effect for proposal in _proposed(at, part["twice"])],
        lambda part: _tell_kinds(
            Text(
                "what other rules make of it counts twice ({it})",
                "ce qu’en font les autres règles compte double ({it})",
            ),
            part["twice"],
        ),
        whens=("play",),
    ),
)
