"""An event as a sentence, for the clients that ask for one."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from brelan._game.game import Event, Game
from brelan._game.parts import words_of
from brelan._text import Text, listed
from brelan.cards import card_name

_FIELD = re.compile(r"\{(\w+)(?::(seat|card|label|and|by_seat))?\}")
_KINDS = {"seat": "seat", "seats": "seat", "card": "card", "cards": "card"}
MOVES_LOST = Text(
    "The server’s storage lost the last moves. The table goes on from just before them.",
    "Le stockage du serveur a perdu les derniers coups. La table reprend juste avant.",
)


def _named(key: str, with_it: Text, without: Text) -> Callable[[Event], Text]:
    return lambda event: with_it if key in event else without


_ADDED = _named(
    "rule",
    Text("New rule: {rule}.", "Nouvelle règle : {rule}."),
    Text("There is one more rule.", "Il y a une règle de plus."),
)
_RELOADED = _named(
    "rule",
    Text("Rule reloaded: {rule}.", "Règle rechargée : {rule}."),
    Text("A rule may have changed.", "Une règle a peut-être changé."),
)
_WON = (
    Text("The game is a draw.", "La partie est nulle."),
    Text("{seats} wins the game.", "{seats} gagne la partie."),
    Text("{seats:and} win the game.", "{seats:and} gagnent la partie."),
)
_TAKES_OVER = Text("{name} takes over from {was}.", "{name} prend la place de {was}.")
_BY_LINK = Text(
    "{name} takes over from {was}, by the host’s link.",
    "{name} prend la place de {was}, par le lien de l’hôte.",
)
_BY_LINK_AS_SAME = Text(
    "Someone named {name} opens the host’s link to {was}’s seat.",
    "Quelqu’un du nom de {name} ouvre le lien de l’hôte vers la place de {was}.",
)
_TAKES_BACK = Text("{name} takes their seat back from {was}.", "{name} reprend sa place à {was}.")


def _replaced(event: Event) -> Text:
    if "by_link" in event:
        return _BY_LINK_AS_SAME if event["name"] == event["was"] else _BY_LINK
    return _TAKES_BACK if "returned" in event else _TAKES_OVER


CORE_TEXTS: Mapping[str, Text | Callable[[Event], Text]] = {
    "joined": Text("{name} sits down.", "{name} s’assoit."),
    "left": Text("{name} leaves the table.", "{name} quitte la table."),
    "away": Text("{seat} is away.", "{seat} s’absente."),
    "back": Text("{seat} is back.", "{seat} est de retour."),
    "clock_ran_out": Text("{seat} has run out of time.", "{seat} n’a plus de temps."),
    "stood_in": Text("A bot makes this move for {seat}.", "Un robot joue ce coup pour {seat}."),
    "hint_asked": Text("{seat} asks for a hint.", "{seat} demande un conseil."),
    "replaced": _replaced,
    "name_changed": Text("{was} is now called {name}.", "{was} s’appelle maintenant {name}."),
    "seats_changed": Text("The order of seats is now: {players}.", "Nouvel ordre des places : {players}."),
    "host_changed": _named(
        "acting",
        Text(
            "The host is away: {seat} runs the table meanwhile.",
            "L’hôte est absent : {seat} mène la table en attendant.",
        ),
        Text("{seat} is now the host.", "{seat} est maintenant l’hôte."),
    ),
    "table_locked": Text("The host locks the table.", "L’hôte verrouille la table."),
    "table_unlocked": Text("The host unlocks the table.", "L’hôte déverrouille la table."),
    "link_issued": Text(
        "The host issues a new link to {seat}’s seat.", "L’hôte crée un lien vers la place de {seat}."
    ),
    "started": Text("The game begins.", "La partie commence."),
    "won": lambda event: _WON[min(len(event["seats"]), 2)],
    "finished": Text("The game is over.", "La partie est finie."),
    "paused": Text("The game is paused.", "La partie est en pause."),
    "resumed": Text("The game goes on.", "La partie reprend."),
    "chat": _named(
        "seat", Text("{seat}: {words}", "{seat} : {words}"), Text("{name}: {words}", "{name} : {words}")
    ),
    "rule_added": lambda event: (_RELOADED if "again" in event else _ADDED)(event),
    "rule_removed": _named(
        "rule",
        Text("Rule removed: {rule}.", "Règle retirée : {rule}."),
        Text("There is one rule fewer.", "Il y a une règle de moins."),
    ),
    "rematch": Text("A rematch is ready at table {table}.", "La revanche se joue à la table {table}."),
    "moves_lost": MOVES_LOST,
    "rewound": Text(
        "The last {steps} steps could not be replayed, so the table went back.",
        "Les {steps} dernières étapes n’ont pas pu être rejouées : la table revient en arrière.",
    ),
}


def template_for(game: type[Game[Any]] | None, event: Event) -> Text | None:
    template = (words_of(game, "texts").get(event["kind"]) if game else None) or CORE_TEXTS.get(event["kind"])
    return template if template is None or isinstance(template, Text) else template(event)


def missing_fields(template: str, event: Event) -> list[str]:
    return [name for name, _ in _FIELD.findall(template) if name not in event]


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"


class _Blank(NamedTuple):
    field: str
    kind: str | None
    then: str
    """The words that follow it."""


@lru_cache(maxsize=2048)
def _cut_up(template: str) -> tuple[str, list[_Blank]]:
    """The words before the first blank, and the blanks."""
    first, *rest = _FIELD.split(template)
    blanks = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return first, [_Blank(field, kind or _KINDS.get(field), then) for field, kind, then in blanks]


def _show(
    value: Any, kind: str | None, game: type[Game[Any]] | None, language: str, names: Sequence[str]
) -> str:
    if kind == "seat" and type(value) is int and 0 <= value < len(names):
        return names[value]
    if kind == "by_seat":
        return ", ".join(f"{names[seat]} {_signed(points)}" for seat, points in enumerate(value))
    if isinstance(value, str):
        if kind == "card":
            value = card_name(value)
        elif kind == "label" and game is not None:
            value = words_of(game, "labels").get(value, value)
    elif isinstance(value, list):
        return ", ".join([_show(item, kind, game, language, names) for item in value])
    return value[language] if isinstance(value, Text) else str(value)


def _fill(
    template: Text, game: type[Game[Any]] | None, event: Event, language: str, names: Sequence[str]
) -> str:
    words, blanks = _cut_up(template[language])
    for field, kind, then in blanks:
        if kind == "and":
            items = (_show(item, _KINDS.get(field), game, language, names) for item in event[field])
            words += listed(items)[language] + then
        else:
            words += _show(event[field], kind, game, language, names) + then
    return words


def sentence(game: type[Game[Any]] | None, event: Event, language: str, names: Sequence[str]) -> str:
    """Fill in the game's sentence. An event that has none is spelt out field by field."""
    try:
        if (template := template_for(game, event)) is not None:
            return _fill(template, game, event, language, names)
    except Exception:
        pass  # a game's slip, or an event stored by an older version of it, must not cost a client its update
    fields = (
        f"{key}={_show(value, _KINDS.get(key), game, language, names)}"
        for key, value in event.items()
        if key != "kind"
    )
    return " ".join([f"[{event['kind']}]", *fields])
