"""A hint: what the game's best bot would do with what one player knows."""

from typing import Any

from brelan._errors import Refused
from brelan._game.bot import Level
from brelan._game.game import Game
from brelan._game.offers import Action, Offer, match
from brelan._game.parts import words_of
from brelan._packing import unpack
from brelan._search.levels import hint_level
from brelan._table.command import game_in_play
from brelan._table.reading import readers
from brelan._table.stepper import Stepper
from brelan._table.views import NO_OFFERS
from brelan._text import Text, as_text, listed
from brelan.cards import card_name

_NONE_IN_THIS_GAME = Text("This game has no hints.", "Ce jeu ne propose pas de conseil.")
_NOT_ALLOWED = Text("The host has not allowed hints.", "L’hôte n’a pas autorisé les conseils.")
_NO_MOVE = Text("You have no move to make.", "Vous n’avez pas de coup à jouer.")
_NO_ADVICE = Text("The bot has no advice for this move.", "Le robot n’a pas de conseil pour ce coup.")
_ADVICE = Text("The bot’s choice: {move}.", "Le choix du robot : {move}.")
_WITH = Text("{move} ({details})", "{move} ({details})")
_YES_OR_NO = {True: Text("yes", "oui"), False: Text("no", "non")}


def _offers(stepper: Stepper, seat: int) -> list[Offer]:
    offers: list[Offer] = unpack(stepper.views.private.get(seat, {}).get("actions", NO_OFFERS))
    return offers


def adviser(stepper: Stepper, seat: int, *, in_replay: bool = False) -> Level:
    """The bot that gives the hints. Raises `Refused` if this seat may have none now."""
    model = stepper.model
    game_in_play(model)
    level = hint_level(model.game_class)
    if level is None:
        raise Refused("bad_request", _NONE_IN_THIS_GAME)
    if not (model.options.bot_hints or in_replay):
        raise Refused("unauthorized", _NOT_ALLOWED)
    if not _offers(stepper, seat) or seat in readers(model.state):
        raise Refused("illegal_action", _NO_MOVE)
    return model.source.level(model.state.game, level)


def advice(stepper: Stepper, seat: int, action: Action | None) -> tuple[Action, Text]:
    """A bot's move, with a sentence that tells it. Raises `Refused` unless the seat can make it now."""
    game = stepper.model.game_class
    for offer in _offers(stepper, seat):
        if action is not None and (move := match([offer], action)):
            return move, _ADVICE.format(move=_in_words(game, offer, move))
    raise Refused("illegal_action", _NO_ADVICE)


def _in_words(game: type[Game[Any]], offer: Offer, move: Action) -> Text:
    name = as_text(offer.get("label") or _name(game, move["type"]))
    values = [value if isinstance(value, list) else [value] for key, value in move.items() if key != "type"]
    details = [_name(game, item) for items in values for item in items if item != ""]
    return _WITH.format(move=name, details=listed(details)) if details else name


def _name(game: type[Game[Any]], value: object) -> Text:
    if isinstance(value, bool):
        return _YES_OR_NO[value]
    return words_of(game, "labels").get(str(value)) or card_name(str(value))
