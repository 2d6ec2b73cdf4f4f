"""Common rules, as sentences with blanks to fill. A filled shape stands for ordinary builder data."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from attrs import frozen

from brelan import Illegal, Text
from brelan_mao._builder.blanks import Wording
from brelan_mao._builder.form import Data, check
from brelan_mao._builder.values import BLANK, Choice, Schema, Value, shown
from brelan_mao._builder.word import CARD, RANKS, SUIT_LETTERS, SUITS, WHOS, Part, counted
from brelan_mao._card import SUIT_NAMES

_MISSING = Text("Fill in “{blank}”.", "Remplissez « {blank} ».")
_SPARE = Text("This shape has no blank {key}.", "Ce modèle n’a pas de blanc {key}.")


class _Option(NamedTuple):
    """One way to fill a blank: how it reads in the sentence, and the data that it stands for."""

    title: Text
    means: Any
    short: Text | None = None
    """What fits on a key, if the title does not."""


@frozen
class _Blank:
    value: Value
    sample: object
    """What a form shows, or previews, until the blank is filled."""
    options: Mapping[str, _Option] | None = None

    def meaning(self, written: object, key: str) -> Any:
        read = self.value.read(written, key)
        return read if self.options is None else self.options[read].means

    def schema(self) -> Schema:
        whole = {"title": self.value.title, **self.value.shape({}), "examples": [self.sample]}
        for branch in whole.get("oneOf", ()):
            if self.options and (short := self.options[branch["const"]].short):
                branch["short"] = short
        return whole


def _one_of(title: Text, options: Mapping[str, _Option], sample: str) -> _Blank:
    return _Blank(Choice(title, {key: option.title for key, option in options.items()}), sample, options)


_LETTERS = {"ace": Text("A", "As"), "jack": Text("J", "V"), "queen": Text("Q", "D"), "king": Text("K", "R")}
_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_RANKS = {key: _Option(title, [{"rank": key}], _LETTERS.get(key, Text(key))) for key, title in RANKS.items()}
_CARDS = {
    **_RANKS,
    **{key: _Option(title, [{"suit": key}], Text(_SIGNS[key])) for key, title in SUITS.items()},
    "red": _Option(Text("a red card", "une carte rouge"), [{"suit": "red"}], Text("red", "rouge")),
    "black": _Option(Text("a black card", "une carte noire"), [{"suit": "black"}], Text("black", "noire")),
    "face": _Option(Text("a face card", "une figure"), [{"rank": "face"}], Text("face", "figure")),
    "odd": _Option(Text("an odd card", "une carte impaire"), [{"rank": "odd"}], Text("odd", "impaire")),
    "even": _Option(Text("an even card", "une carte paire"), [{"rank": "even"}], Text("even", "paire")),
    "any": _Option(Text("any card", "une carte quelconque"), [], Text("any", "toute")),
}
_OF_SUIT = {key: _Option(SUIT_NAMES[SUIT_LETTERS[key]], [{"suit": key}], Text(_SIGNS[key])) for key in SUITS}
_LINKS = {
    "rank": _Option(Text("of the same rank as", "du même rang que"), [{"same": "rank"}]),
    "suit": _Option(Text("of the same suit as", "de la même enseigne que"), [{"same": "suit"}]),
    "colour": _Option(
        Text("of another colour than", "d’une autre couleur que"), [{"same": "colour", "not": True}]
    ),
    "next": _Option(Text("one rank above", "un rang plus haute que"), [{"higher": 1}]),
    "previous": _Option(Text("one rank under", "un rang plus basse que"), [{"lower": 1}]),
    "higher": _Option(Text("higher than", "plus haute que"), [{"higher": 1, "or": "more"}]),
    "lower": _Option(Text("lower than", "plus basse que"), [{"lower": 1, "or": "more"}]),
}
_TWISTS = {
    "skip": _Option(Text("the next player is skipped", "le suivant passe son tour"), {"then": [{"skip": 1}]}),
    "reverse": _Option(
        Text("play changes direction", "le jeu change de sens"), {"then": [{"reverse": True}]}
    ),
    "again": _Option(Text("the player moves again", "le joueur rejoue"), {"then": [{"again": True}]}),
    "show": _Option(
        Text("the player shows their hand", "le joueur montre sa main"), {"then": [{"show": True}]}
    ),
    "swap": _Option(
        Text("the player swaps hands with the next", "le joueur échange sa main avec le suivant"),
        {"then": [{"swap": True}], "who": "next"},
    ),
    "give": _Option(
        Text("the player gives the next a card", "le joueur donne une carte au suivant"),
        {"then": [{"receive": True}], "who": "next"},
    ),
}
_LIBERTIES = {
    "match": _Option(Text("on anything", "sur n’importe quoi"), "match"),
    "turn": _Option(Text("out of turn", "hors de son tour"), "turn"),
}
_OCCASIONS = {
    "draw": _Option(Text("draws", "pioche"), "draw"),
    "penalty": _Option(Text("is penalised", "est pénalisé"), "penalty"),
    "turn": _Option(Text("starts a turn", "commence son tour"), "turn"),
    "deal": _Option(Text("has dealt", "a distribué"), "deal"),
}
_WHOS = {
    who: _Option(WHOS[who], who) for who in ("player", "next", "previous", "opposite", "others", "everyone")
}
_AMOUNTS = {str(n): _Option(counted(n, CARD), n) for n in range(1, 6)}

_BLANKS = {
    "card": _one_of(Text("Which card?", "Quelle carte ?"), _CARDS, "6"),
    "below": _one_of(Text("On which card?", "Sur quelle carte ?"), _CARDS, "black"),
    "rank": _one_of(Text("Which rank?", "Quel rang ?"), _RANKS, "queen"),
    "suit": _one_of(Text("Which suit?", "Quelle enseigne ?"), _OF_SUIT, "hearts"),
    "link": _one_of(Text("How do they compare?", "Quel rapport entre elles ?"), _LINKS, "rank"),
    "twist": _one_of(Text("What happens?", "Que se passe-t-il ?"), _TWISTS, "skip"),
    "liberty": _one_of(Text("How?", "Comment ?"), _LIBERTIES, "match"),
    "occasion": _one_of(Text("When?", "Quand ?"), _OCCASIONS, "draw"),
    "who": _one_of(Text("Who?", "Qui ?"), _WHOS, "next"),
    "cards": _one_of(Text("How many cards?", "Combien de cartes ?"), _AMOUNTS, "2"),
    "say": _Blank(Wording(Text("The words", "Les mots")), Text("Ahoy", "Ohé")),
    "do": _Blank(Wording(Text("The gesture", "Le geste")), Text("knock", "toc toc")),
}


class _Shape(NamedTuple):
    sentence: Text
    """With each blank's key in braces."""
    rule: Callable[..., Data]
    """Takes what each blank stands for."""
    title: Text | None = None
    """How it is listed, if its blanks alone would say too little."""

    @property
    def blanks(self) -> list[str]:
        return BLANK.findall(self.sentence.en)

    @property
    def listed(self) -> Text:
        return self.title or self.sentence.format(**dict.fromkeys(self.blanks, "___"))


def _laid(conditions: list[Part], outcome: Part, who: str = "player") -> Data:
    return {"when": "play", "if": conditions, "then": [outcome], "who": who}


def _on(card: list[Part], below: list[Part]) -> list[Part]:
    return [*card, *(part | {"of": "below"} for part in below)]


_SHAPES = {
    "say": _Shape(
        Text("When {card} is laid, say {say}", "Quand on pose {card}, dire {say}"),
        lambda card, say: _laid(card, {"say": say}),
    ),
    "say-on": _Shape(
        Text("When {card} is laid on {below}, say {say}", "Quand on pose {card} sur {below}, dire {say}"),
        lambda card, below, say: _laid(_on(card, below), {"say": say}),
    ),
    "gesture": _Shape(
        Text("When {card} is laid, make the gesture {do}", "Quand on pose {card}, faire le geste {do}"),
        lambda card, do: _laid(card, {"do": do}),
    ),
    "one-card": _Shape(
        Text("When {rank} of {suit} is laid, say {say}", "Quand on pose {rank} de {suit}, dire {say}"),
        lambda rank, suit, say: _laid([*rank, *suit], {"say": say}),
    ),
    "twist": _Shape(
        Text("When {card} is laid, {twist}", "Quand on pose {card}, {twist}"),
        lambda card, twist: {"when": "play", "if": card, **twist},
        Text("When ___ is laid, ___ (skip, reverse…)", "Quand on pose ___, ___ (sauter, rejouer…)"),
    ),
    "take": _Shape(
        Text("When {card} is laid, {who} takes {cards}", "Quand on pose {card}, {who} prend {cards}"),
        lambda card, who, cards: _laid(card, {"take": cards}, who),
    ),
    "answer": _Shape(
        Text("When {card} is laid, {who} must say {say}", "Quand on pose {card}, {who} doit dire {say}"),
        lambda card, who, say: _laid(card, {"say": say}, who),
    ),
    "compare": _Shape(
        Text(
            "On a card {link} the last, say {say}",
            "Pour une carte {link} la dernière, dire {say}",
        ),
        lambda link, say: _laid(link, {"say": say}),
    ),
    "left-with": _Shape(
        Text("When you are left with {cards}, say {say}", "Quand il ne reste que {cards}, dire {say}"),
        lambda cards, say: _laid([{"hand": cards}], {"say": say}),
    ),
    "occasion": _Shape(
        Text("Whoever {occasion} must say {say}", "Celui qui {occasion} doit dire {say}"),
        lambda occasion, say: {"when": occasion, "then": [{"say": say}]},
    ),
    "forbid": _Shape(
        Text("Nobody may lay {card} on {below}", "Interdit de poser {card} sur {below}"),
        lambda card, below: _laid(_on(card, below), {"forbid": True}),
    ),
    "allow": _Shape(
        Text("You may lay {card} {liberty}", "On peut poser {card} {liberty}"),
        lambda card, liberty: _laid(card, {"allow": liberty}),
        Text("You may lay ___ on anything, or out of turn", "___ se pose sur tout, ou hors de son tour"),
    ),
}
_WHICH = Choice(
    Text("Which shape?", "Quel modèle ?"),
    {key: shape.listed for key, shape in _SHAPES.items()},
)


def expand(filled: Mapping[str, object]) -> Data:
    """The rule that `{"shape": name, blank: value, ...}` stands for. Raises `Illegal`."""
    shape = _SHAPES[_WHICH.read(filled["shape"], "shape")]
    for key in filled:
        if key not in ("shape", *shape.blanks):
            raise Illegal(_SPARE.format(key=shown(key)))
    for key in shape.blanks:
        if key not in filled:
            raise Illegal(_MISSING.format(blank=_BLANKS[key].value.title))
    return check(shape.rule(**{key: _BLANKS[key].meaning(filled[key], key) for key in shape.blanks}))


def _branch(name: str, shape: _Shape) -> Schema:
    """`sentence` is an annotation of our own, with which a form sets each blank in its place."""
    blanks = {key: {"$ref": f"#/$defs/{key}"} for key in shape.blanks}
    return {
        "title": _WHICH.titles[name],
        "sentence": shape.sentence,
        "type": "object",
        "properties": {"shape": {"const": name}, **blanks},
        "required": ["shape", *blanks],
    }


SCHEMA: Schema = {
    "title": _WHICH.title,
    "oneOf": [_branch(name, shape) for name, shape in _SHAPES.items()],
    "required": ["shape"],
    "$defs": {key: blank.schema() for key, blank in _BLANKS.items()},
}
