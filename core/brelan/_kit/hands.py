"""The players' hands, and what is said when cards enter or leave one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from attrs import Factory, define

from brelan._game.game import Event, Game
from brelan._game.offers import Action, Offer
from brelan._game.parts import Part
from brelan._game.table import SPECTATORS, Table
from brelan._kit.duties import Duties, allowed, why_not
from brelan._kit.packs import Order
from brelan._kit.places import EVERYONE, Cards, Place, several
from brelan._text import Text

_NOT_HELD = Text("That card is not in your hand.", "Cette carte n’est pas dans votre main.")


def sentences(sentence: Text) -> Callable[[Event], Text]:
    """For an event that may name one card, name several, or only count them. `{what}` stands for those."""
    one = sentence.format(what=Text("the {card}", " : {card}"))
    many = sentence.format(what=Text("the {cards:and}", " : {cards:and}"))
    one_unseen = sentence.format(what=Text("a card", " une carte"))
    many_unseen = sentence.format(what=Text("{count} cards", " {count} cartes"))

    def choose(event: Event) -> Text:
        if "count" in event:
            return one_unseen if event["count"] == 1 else many_unseen
        return one if "card" in event else many

    return choose


def tell(game: Game[Any], kind: str, cards: list[str], knowing: int = EVERYONE, **fields: Any) -> None:
    """Name the cards to the seats that know them, and give the others only their number."""
    table = game.table
    if table.simulated or not cards:
        return
    named: dict[str, Any] = {"card": cards[0]} if len(cards) == 1 else {"cards": cards}
    if knowing == EVERYONE:
        table.emit(kind, **fields, **named)
        return
    insiders = [seat for seat in table.seats if knowing >> seat & 1]
    outsiders = [seat for seat in table.seats if seat not in insiders]
    table.emit(kind, to=[SPECTATORS, *outsiders], **fields, count=len(cards))
    if insiders:
        table.emit(kind, to=insiders, **fields, **named)


class _CardOffer(dict[str, Any]):
    """As a `Reasoned` offer, but quicker to make, since a search makes one for each card that it plays."""

    __slots__ = ("duties", "held")

    held: list[str]
    duties: Duties

    def explain(self, action: Action) -> Text | None:
        if not isinstance(card := action.get("card"), str):
            return None
        return why_not(self.held, card, self.duties) if card in self.held else _NOT_HELD


@define
class Hand(Place):
    """One seat's cards, which it alone sees. Each move of it tells every seat as much as it may know.

    Wherever a method takes `cards`, one card will do.
    """

    seat: int = 0
    on_show: list[str] = Factory(list)
    """The cards that it is holding up to the table."""
    caption: Text | None = None
    """The words beside those, or beside the whole hand once it is laid open."""

    def offer(self, kind: str = "play", duties: Duties = ()) -> Offer:
        """An offer of any `card` that the duties allow. For another, the player is told the reason."""
        offer = _CardOffer()
        offer.held = self.cards
        offer.duties = duties = [*duties]
        offer["type"] = kind
        offer["card"] = allowed(self.cards, duties)
        return offer

    def draw(self, game: Game[Any], source: Place, count: int = 1) -> list[str]:
        """Take cards from the top of a place, as far as it has them. Returns them."""
        knowing = EVERYONE
        for seats in source.seen[max(0, len(source) - count) :]:
            knowing &= seats
        cards = source.move_top(count, self)
        from_stock = source.seat is None and knowing != EVERYONE
        tell(game, "drew" if from_stock else "took", cards, knowing | self.viewers, seat=self.seat)
        return cards

    def take(self, game: Game[Any], cards: Cards, source: Place, to: Place | None = None) -> None:
        """Take these cards from a place: into the hand, or `to` another place, such as the seat's packet."""
        to = self if to is None else to
        cards = several(cards)
        source.move(cards, to)
        tell(game, "took", cards, source.viewers | to.viewers, seat=self.seat)

    def play(self, game: Game[Any], cards: Cards, to: Place) -> None:
        """Play cards to a place, in everyone's sight."""
        cards = several(cards)
        self.remove(cards)
        to.add(cards)
        tell(game, "played", cards, seat=self.seat)

    def capture(self, game: Game[Any], card: str, cards: Cards, source: Place, to: Place) -> None:
        """Play a card that takes these cards from a place, in everyone's sight. All go `to` one place."""
        cards = several(cards)
        self.remove(card)
        source.remove(cards)
        to.add([*cards, card])
        game.table.emit("captured", seat=self.seat, card=card, cards=cards)

    def discard(self, game: Game[Any], cards: Cards, to: Place) -> None:
        """Discard to a place. If that is face down, the others learn only how many."""
        cards = several(cards)
        self.move(cards, to)
        tell(game, "discarded", cards, self.viewers | to.viewers, seat=self.seat)

    def give(self, game: Game[Any], cards: Cards, to: Place, *, openly: bool = False) -> None:
        """Give cards to another seat's hand or packet: face down, unless `openly`."""
        if to.seat is None:
            raise ValueError("cards are given to a seat's hand or packet; `discard` them to any other place")
        cards = several(cards)
        if openly:
            self.remove(cards)
            to.add(cards)
        else:
            self.move(cards, to)
        knowing = EVERYONE if openly else self.viewers | to.viewers
        tell(game, "gave", cards, knowing, seat=self.seat, receiver=to.seat)

    def show(
        self, game: Game[Any], cards: Cards, caption: Text | None = None, *, to: int | None = None
    ) -> None:
        """Show cards, and keep them: `to` one seat, or to the table until the next card leaves the hand."""
        cards = several(cards)
        self.reveal(cards, None if to is None else [to])
        if to is None:
            self.on_show = self.on_show + cards
            self.caption = caption
        tell(game, "showed", cards, EVERYONE if to is None else self.viewers | 1 << to, seat=self.seat)

    def lay_open(self, caption: Text | None = None) -> None:
        """Lay the whole hand face up, for the rest of the deal."""
        self.viewers = EVERYONE
        self.caption = caption
        self.reveal(self.cards)

    def remove(self, cards: Cards) -> None:
        """Take cards out in everyone's sight."""
        # One card that nobody else knew of, which is nearly every move of a search, needs no bookkeeping.
        if type(cards) is str and not self.on_show and self.seen.count(self.viewers) == len(self.cards):
            try:
                self.cards.remove(cards)
            except ValueError:
                raise ValueError(f"{cards!r} is not in this Hand") from None
            del self.seen[-1]
        else:
            Place.remove(self, cards)

    def _pop(self, card: str) -> int:
        if self.on_show:
            self.on_show = []
        return Place._pop(self, card)


@define
class Hands(Part):
    """Every seat's `Hand`, as `hands[seat]`. Each player sees their own, and how many the others hold."""

    texts: ClassVar[dict[str, Any]] = {
        "drew": sentences(Text("{{seat}} draws {what}.", "{{seat}} pioche{what}.")),
        "took": sentences(Text("{{seat}} takes {what}.", "{{seat}} prend{what}.")),
        "played": sentences(Text("{{seat}} plays {what}.", "{{seat}} joue{what}.")),
        "discarded": sentences(Text("{{seat}} discards {what}.", "{{seat}} écarte{what}.")),
        "showed": sentences(Text("{{seat}} shows {what}.", "{{seat}} montre{what}.")),
        "gave": sentences(
            Text("{{seat}} gives {{receiver:seat}} {what}.", "{{seat}} donne à {{receiver:seat}}{what}.")
        ),
        "captured": Text(
            "{seat} takes the {cards:and} with the {card}.", "{seat} joue : {card}, et prend : {cards:and}."
        ),
        "passed": Text("{seat} passes.", "{seat} passe."),
        "dealt": Text("You are dealt the {cards:and}.", "Vous recevez : {cards:and}."),
    }
    labels: ClassVar[dict[str, Text]] = {
        "play": Text("Play", "Jouer"),
        "draw": Text("Draw", "Piocher"),
        "take": Text("Take", "Prendre"),
        "discard": Text("Discard", "Écarter"),
        "give": Text("Give", "Donner"),
        "pass": Text("Pass", "Passer"),
        "S": Text("Spades", "Pique"),
        "H": Text("Hearts", "Cœur"),
        "D": Text("Diamonds", "Carreau"),
        "C": Text("Clubs", "Trèfle"),
    }

    places: list[Hand] = Factory(list)

    def __getitem__(self, seat: int) -> Hand:
        return self.places[seat]

    def __iter__(self) -> Iterator[Hand]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    def holder(self, card: str) -> int:
        """The seat that holds this card. Raises `ValueError` if none does."""
        for hand in self.places:
            if card in hand.cards:
                return hand.seat
        raise ValueError(f"nobody holds {card!r}")

    def fill(self, game: Game[Any], stock: Place, size: int, first: int = 0) -> None:
        """Deal from a stock until each hand has `size` cards, from the seat `first` on, while it lasts."""
        for hand in self.places[first:] + self.places[:first]:
            if cards := stock.move_top(size - len(hand), hand):
                game.table.emit("dealt", to=hand.seat, cards=cards)

    def sort(self, order: Order) -> None:
        """Sort every hand in this order from now on, as when trumps have been chosen."""
        for hand in self.places:
            hand.sort(order)

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view["counts"] = [len(hand.cards) for hand in self.places]
        view["in_order"] = True
        for hand in self.places:
            if cards := hand.cards if hand.viewers == EVERYONE else hand.on_show:
                view.setdefault("melds", []).append(
                    {"cards": cards, "seat": hand.seat, "label": hand.caption}
                )

    def add_to_private_view(self, view: dict[str, Any], seat: int) -> None:
        view["hand"] = self.places[seat].cards if seat < len(self.places) else []

    def all_cards(self) -> Iterable[str]:
        return [card for hand in self.places for card in hand]

    def known_cards(self, seat: int | None) -> Iterable[str]:
        return [card for hand in self.places for card in hand.known_cards(seat)]

    def clear(self, players: int) -> None:
        self.places = [Hand(viewers=1 << seat, seat=seat) for seat in range(players)]
