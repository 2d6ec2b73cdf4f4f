"""An offer is an action with choices in place of some values. Here offers are matched and filled in."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations, islice
from random import Random
from typing import Any, NamedTuple

from brelan._packing import pack, unpack
from brelan._text import Text, has_controls, quote

Action = dict[str, Any]
Offer = Mapping[str, Any]

_LISTS = (list, tuple)
_SCALAR = (str, int, float, type(None))
_NOT_NOW = Text("You cannot {type} now.", "Vous ne pouvez pas faire {type} maintenant.")
_INSTEAD = Text("{refusal} On offer: {types}.", "{refusal} Actions possibles : {types}.")
_WRONG = Text("`{key}` must be {expected}, not {value}.", "`{key}` doit être {expected}, et non {value}.")
_MISSING = Text("`{key}` is missing: it must be {expected}.", "Il manque `{key}`, qui doit être {expected}.")
_EITHER = Text("{one} or {other}", "{one} ou {other}")

_MOST_TRIED = 2000
_MOST_NAMED = 6


class Reasoned(dict[str, Any]):
    """An offer that can give its own reasons. It is sent as any other: they stay on the server."""

    __slots__ = ("explain", "judge")

    explain: Callable[[Action], Text | None]
    """Why an action of its type does not fit it. Like `Game.explain`, it gets the action unchecked."""
    judge: Callable[[Action], Text | None]
    """Why an action that fits it is refused all the same."""


class MalformedOffer(Exception):
    """The game made an offer that no client can read. That is its author's fault, and never a player's."""


def check_offers(offers: object, matters: Callable[[Offer], bool] = bool) -> None:
    """Raise `MalformedOffer` unless this is a list of offers whose choices are of known kinds.

    The choices are looked at only in the offers that `matters` picks: by default, in all.
    """
    if not isinstance(offers, list | tuple):
        raise MalformedOffer(f"`offers` must return a list of offers, not {quote(offers)}.")
    for offer in offers:
        if not isinstance(offer, dict) or not isinstance(offer.get("type"), str):
            raise MalformedOffer(f"An offer is a dict with a `type` that is text, not {quote(offer)}.")
        for key, choice in offer.items() if matters(offer) else ():
            if key != "label" and (flaw := _flaw(choice)):
                raise MalformedOffer(f"In the offer {offer['type']!r}, `{key}` is {quote(choice)}: {flaw}.")


def _flaw(choice: object) -> str | None:
    """What is wrong with a choice, if anything is. The kinds come in the same order as in `_fits`."""
    if not isinstance(choice, dict):
        values = choice if isinstance(choice, list | tuple) else [choice]
        if any(isinstance(value, Text) for value in values):
            return "a `Text` differs by language, so offer plain words and name them in `labels`"
        return None
    if "text" in choice:
        return None if _is_count(choice["text"]) else "`text` must be the greatest length"
    if "pick" in choice:
        if not _is_count(choice["pick"]):
            return "`pick` must be one whole number; make an offer for each size"
        for key, items in [("of", choice.get("of")), ("must", choice.get("must", ()))]:
            if not isinstance(items, list | tuple) or not all(isinstance(item, _SCALAR) for item in items):
                return f"`{key}` must be a list of words or numbers"
        return None
    if "some" in choice:
        among = choice["some"]
        if not isinstance(among, list | tuple) or not all(isinstance(item, _SCALAR) for item in among):
            return "`some` must be a list of words or numbers"
        is_range = all(_is_count(choice.get(end, 0)) for end in ("least", "most"))
        return None if is_range else "`least` and `most` must be whole numbers"
    if "min" in choice:
        is_range = all(isinstance(choice.get(end), int) for end in ("min", "max"))
        return None if is_range else "`min` and `max` must both be whole numbers"
    return None if "form" in choice else "a choice that is a dict has `pick`, `some`, `min`, `text` or `form`"


def _is_count(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and value >= 0


def sizes_of(choice: Mapping[str, Any]) -> range:
    """How many may be chosen of `some`."""
    there = len(choice["some"])
    return range(choice.get("least", 1), min(there, choice.get("most", there)) + 1)


def _among(value: object, choices: Sequence[object]) -> bool:
    # True equals 1, and 1.0 too; neither is the seat or the bid that was offered.
    return value in choices and type(choices[choices.index(value)]) is type(value)


def _fits(choice: Any, value: Any) -> bool:
    if isinstance(choice, _LISTS):
        return _among(value, choice)
    if not isinstance(choice, dict):
        return bool(value == choice) and type(value) is type(choice)
    if "text" in choice:
        return value is None or (
            type(value) is str and len(value) <= choice["text"] and not has_controls(value)
        )
    if "pick" in choice:
        if type(value) is not list or len(value) != choice["pick"]:
            return False
        if not all(_among(item, choice["of"]) for item in value):
            return False
        return Counter(choice.get("must", ())) <= Counter(value) <= Counter(choice["of"])
    if "some" in choice:
        if type(value) is not list or len(value) not in sizes_of(choice):
            return False
        return all(_among(item, choice["some"]) for item in value) and Counter(value) <= Counter(
            choice["some"]
        )
    if "min" in choice:
        return type(value) is int and choice["min"] <= value <= choice["max"]
    return "form" in choice and value is not None


def match(offers: Sequence[Offer], action: Action) -> Action | None:
    """The action as the game will get it (only the offer's keys), or None if it fits no offer.

    Raises `MalformedOffer` where the action fails to fit because no action could.
    """
    try:
        if matched := _match(offers, action):
            return matched
    except (TypeError, LookupError):
        pass  # the second look tells what is wrong with the offer
    return _match(_as_sent(offers, action.get("type")), action)


def _as_sent(offers: Sequence[Offer], kind: object) -> list[Offer]:
    """The offers of one type as a client has them: an enum's members are plain values, and tuples lists."""
    check_offers(offers, lambda offer: offer["type"] == kind)
    sent: list[Offer] = unpack(pack([offer for offer in offers if offer["type"] == kind]))
    return sent


def _match(offers: Sequence[Offer], action: Action) -> Action | None:
    kind = action.get("type")
    for offer in offers:
        if offer["type"] != kind:
            continue
        matched = {"type": kind}
        for key, choice in offer.items():
            if key != "type" and key != "label":
                value = action.get(key)
                if not _fits(choice, value):
                    break
                matched[key] = "" if value is None and isinstance(choice, dict) else value
        else:
            return matched
    return None


def _expected(choice: Any) -> Text:
    if isinstance(choice, list | tuple):
        return Text("one of {all}", "parmi {all}").format(all=", ".join(map(str, choice)))
    if not isinstance(choice, dict):
        return Text(repr(choice))
    if "text" in choice:
        return Text(
            "text of at most {text} characters, with no control characters",
            "un texte de {text} caractères au plus, sans caractère de contrôle",
        ).format(**choice)
    if "pick" in choice:
        must = ", ".join(map(str, choice.get("must", ())))
        return Text("a list of {pick} of {of}{must}", "une liste de {pick} parmi {of}{must}").format(
            pick=choice["pick"],
            of=", ".join(map(str, choice["of"])),
            must=Text(", including {must}", ", dont {must}").format(must=must) if must else "",
        )
    if "some" in choice:
        sizes = sizes_of(choice)
        return Text("a list of {least} to {most} of {of}", "une liste de {least} à {most} parmi {of}").format(
            least=sizes.start, most=sizes.stop - 1, of=", ".join(map(str, choice["some"]))
        )
    if "min" in choice:
        return Text("a whole number from {min} to {max}", "un entier de {min} à {max}").format(**choice)
    return Text("a filled-in form", "un formulaire rempli")


class _Miss(NamedTuple):
    """Where an action first fails to fit an offer."""

    keys_fitted: int
    key: str
    choice: Any


def _first_miss(offer: Offer, action: Action) -> _Miss | None:
    keys = [key for key in offer if key not in ("type", "label")]
    for fitted, key in enumerate(keys):
        if not _fits(offer[key], action.get(key)):
            return _Miss(fitted, key, offer[key])
    return None


def _any_of(choices: Sequence[Any]) -> Text:
    different = list({pack(choice): choice for choice in choices}.values())
    named = [_expected(choice) for choice in different[:_MOST_NAMED]]
    if len(different) > _MOST_NAMED:
        named.append(Text("…"))
    return reduce(lambda one, other: _EITHER.format(one=one, other=other), named)


def mismatch(offers: Sequence[Offer], action: Action) -> Text:
    """Why an action fits no offer, going by the offers that it follows furthest."""
    misses = [miss for offer in _as_sent(offers, action.get("type")) if (miss := _first_miss(offer, action))]
    if misses:
        furthest, key, _ = max(misses, key=lambda miss: miss.keys_fitted)
        choices = [miss.choice for miss in misses if (miss.keys_fitted, miss.key) == (furthest, key)]
        sentence = _WRONG if key in action else _MISSING
        return sentence.format(key=key, expected=_any_of(choices), value=quote(action.get(key)))
    refusal = _NOT_NOW.format(type=quote(action.get("type")))
    types = ", ".join(dict.fromkeys(offer["type"] for offer in offers))
    return _INSTEAD.format(refusal=refusal, types=types) if types else refusal


def own_reason(offers: Sequence[Offer], action: Action) -> Text | None:
    """Why an action fits no offer, in the words of one of its type."""
    explainers = (getattr(offer, "explain", None) for offer in offers if offer["type"] == action.get("type"))
    return next(filter(None, (explain(action) for explain in explainers if explain)), None)


def is_judged(offer: Offer) -> bool:
    """Whether the game may refuse cards that fit this offer."""
    return any(isinstance(choice, dict) and "some" in choice for choice in offer.values())


def objection(offer: Offer, action: Action) -> Text | None:
    """Why an action that fits this offer is refused, if the offer has a judge. Nothing changes."""
    judge = getattr(offer, "judge", None)
    return None if judge is None else judge(action)


def refusal_of(offers: Sequence[Offer], action: Action) -> Text | None:
    """The objection to an action that fits some of these offers, unless one of them accepts it."""
    for offer in offers:
        if hasattr(offer, "judge"):
            objections = [objection(each, action) for each in offers if match([each], action)]
            return objections[0] if all(objections) else None
    return None


def accepted(offer: Offer, random: Random) -> Iterator[Action]:
    """Moves that an offer's judge accepts, the smallest groups first, as far as a short search finds them."""
    key, choice = next(entry for entry in offer.items() if isinstance(entry[1], dict) and "some" in entry[1])
    groups = (group for size in sizes_of(choice) for group in combinations(choice["some"], size))
    for group in islice(groups, _MOST_TRIED):
        if (filled := fill(offer, random)) is None:
            return
        action = filled | {key: list(group)}
        if objection(offer, action) is None:
            yield action


def any_move(offers: Sequence[Offer]) -> Action | None:
    """A move from the first offer that has one, and always the same. One that may be refused comes last."""
    for offer in sorted(offers, key=lambda offer: is_judged(offer) and not hasattr(offer, "judge")):
        action = next(accepted(offer, Random(0)), None) if is_judged(offer) else fill(offer, Random(0))
        if action:
            return action
    return None


def fill(offer: Offer, random: Random) -> Action | None:
    """One way of filling in an offer, at random, with text left out. None if it holds a form."""
    action = {}
    for key, choice in offer.items():
        if key == "label":
            continue
        if isinstance(choice, list | tuple):
            if not choice:
                return None
            action[key] = random.choice(choice)
        elif not isinstance(choice, dict):
            action[key] = choice
        elif "pick" in choice:
            must = list(choice.get("must", ()))
            free: list[Any] = list((Counter(choice["of"]) - Counter(must)).elements())
            action[key] = must + random.sample(free, choice["pick"] - len(must))
        elif "some" in choice:
            if not (sizes := sizes_of(choice)):
                return None
            action[key] = random.sample(choice["some"], random.choice(sizes))
        elif "min" in choice:
            action[key] = random.randint(choice["min"], choice["max"])
        elif "text" not in choice:
            return None
    return action
