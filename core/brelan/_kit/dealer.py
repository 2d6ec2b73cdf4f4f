"""Shuffling, dealing, a fixed deal, and the pause between deals."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar, Literal

from attrs import define, frozen

from brelan._errors import Illegal
from brelan._game.game import Game
from brelan._game.options import Options, option
from brelan._game.parts import Part, parts_of
from brelan._game.table import Table
from brelan._kit.hands import Hands
from brelan._kit.packs import Order, check_cards, check_ranked
from brelan._kit.places import Packets, Place, Stock
from brelan._text import Text, unknown
from brelan._typed import from_data

_DEAL = Text("Deal {number}", "Donne {number}")
_DEAL_OF = Text("Deal {number} of {deals}", "Donne {number} sur {deals}")
_NEXT_DEAL = Text("Next deal", "Donne suivante")
_PACKETS = Text(
    "`deal.{name}` needs {wanted} lists of cards, one for each player, not {given}.",
    "`deal.{name}` doit avoir {wanted} listes de cartes, une par joueur, et non {given}.",
)
_SIZES = Text(
    "`deal.{name}` needs {wanted} cards, not {given}.",
    "Dans `deal.{name}`, il faut {wanted} cartes, et non {given}.",
)
_FIRST = Text("`deal.first` must be a seat, from 0 to {last}.", "`deal.first` doit aller de 0 à {last}.")
_KEY = Text(
    "`deal` has no key {key!r}. Choose from: {keys}.", "`deal` n’a pas de clé {key!r}. Au choix : {keys}."
)
_SHORT = Text(
    "A pack of {size} cards is too small for this deal, which takes {wanted}.",
    "Un jeu de {size} cartes ne suffit pas à cette donne, qui en demande {wanted}.",
)


@frozen
class DealOptions(Options):
    """The options of a game of several deals. Subclass it to add more, or to change a default."""

    deals: int = option(
        4, Text("Deals (0: no limit)", "Donnes (0 : sans limite)"), minimum=0, maximum=1000, live=True
    )
    pause_seconds: float = option(
        6, Text("Seconds between deals", "Secondes entre deux donnes"), minimum=0, maximum=600, live=True
    )
    read_seconds: float = option(
        60,
        Text("Most seconds to wait for those reading a score", "Secondes au plus pour lire un score"),
        minimum=0,
        maximum=3600,
        live=True,
    )


@define
class _Share:
    """What one field of the game is dealt: a place, or one for each seat."""

    places: Sequence[Place]
    sizes: list[int]
    by_seat: bool
    fixed: list[list[str]] | None = None


@define
class Dealer(Part):
    """Deals the cards, and passes the deal round the table."""

    texts: ClassVar[dict[str, Any]] = {
        "new_deal": Text("Deal {deal}: {dealer:seat} deals.", "Donne {deal} : {dealer:seat} distribue."),
    }

    number: int = 0
    """Of the deal in hand, from 1."""
    seat: int = 0
    """The dealer's."""
    first: int = 0
    """The seat after the dealer's, which usually begins. In the first deal it is seat 0."""
    deals: int = 0
    """How many deals the game has, if that is known."""

    def deal(
        self, game: Game[Any], pack: Sequence[str], order: Order, /, **counts: int | Literal["all"]
    ) -> None:
        """Clear the table, shuffle, deal, and give the turn to the seat `first`.

        Each keyword names a field of the game, and how many cards it gets: `hands=10, discards=1`.
        `hands="all"` deals round until none is left. The rest go to the game's first `Stock`. Hands are kept
        in `order`. The first deal is the table's option `deal`, if it has one; `Illegal` if that is wrong.
        """
        check_ranked(pack, order)
        table, players = game.table, len(game.table.players)
        fixed = dict(game.options.deal or {}) if self.number == 0 else {}
        self.first = (self.first + 1) % players if self.number else _first(fixed, players)
        self.seat = (self.first - 1) % players
        self.number += 1
        self.deals = game.options.deals if isinstance(game.options, DealOptions) else 0
        parts = dict(parts_of(game))
        for part in parts.values():
            part.clear(players)
        shares = self._shares(parts, counts, len(pack))
        rest = _after_fixed_cards(fixed, shares, pack)
        table.random.shuffle(rest)
        for share in shares.values():
            for index, (place, size) in enumerate(zip(share.places, share.sizes, strict=True)):
                cards = share.fixed[index] if share.fixed else []
                # The first card of a fixed stock is the first to be drawn, so it ends on top.
                cards = cards[::-1] if isinstance(place, Stock) else cards
                kept = len(rest) - (size - len(cards))
                place.cards = rest[kept:][::-1] + cards
                place.seen = [place.viewers] * size
                if place.order is not None:
                    place.sort()
                del rest[kept:]
        table.emit("new_deal", deal=self.number, dealer=self.seat)
        for hands in (part for part in parts.values() if isinstance(part, Hands)):
            hands.sort(order)
            for hand in filter(None, hands):
                table.emit("dealt", to=hand.seat, cards=hand.cards)
        table.turn.give(self.first)

    def end_deal(self, game: Game[Any], *, last: bool = False) -> None:
        """Finish the game, if this deal was the `last`, or the last of its `deals`.

        If not, leave the table until the people at it have read the score; then the game's `timer` is called,
        to deal again. The game's options must be `DealOptions`.
        """
        options = game.options
        if not isinstance(options, DealOptions):
            raise TypeError("`end_deal` needs a game whose options are `DealOptions`, or a subclass")
        if last or 0 < options.deals <= self.number:
            game.table.finish()
        elif options.pause_seconds:
            game.table.let_read("deal", options.pause_seconds, options.read_seconds, _NEXT_DEAL)
        else:
            game.timer("deal")

    def add_to_view(self, view: dict[str, Any], name: str, table: Table) -> None:
        view["dealer"] = self.seat
        if self.deals > 1:
            view["summary"].append(_DEAL_OF.format(number=self.number, deals=self.deals))
        elif self.number > 1:
            view["summary"].append(_DEAL.format(number=self.number))

    def _shares(
        self, parts: dict[str, Part], counts: dict[str, int | Literal["all"]], total: int
    ) -> dict[str, _Share]:
        places = {name: part for name, part in parts.items() if isinstance(part, Place | Hands | Packets)}
        stock = next((n for n, part in places.items() if isinstance(part, Stock) and n not in counts), None)
        if stock is not None and "all" not in counts.values():
            counts = {**counts, stock: "all"}
        shares = {}
        left = total
        for name, count in sorted(counts.items(), key=lambda entry: entry[1] == "all"):
            if name not in places:
                raise TypeError(unknown("place among the game's fields named", name, places))
            part = places[name]
            among = [part] if isinstance(part, Place) else part.places
            if count == "all":
                # Dealt round from the first seat, so the early ones get the odd cards.
                turns = [(index - self.first) % len(among) for index in range(len(among))]
                sizes = [len(range(turn, left, len(among))) for turn in turns]
            else:
                sizes = [count] * len(among)
            shares[name] = _Share(among, sizes, by_seat=not isinstance(part, Place))
            left -= sum(sizes)
        if left < 0:
            raise Illegal(_SHORT.format(size=total, wanted=total - left))
        if left:
            raise TypeError(f"{left} cards are left over, and the game has no `Stock` field to hold them")
        return shares


def _first(fixed: dict[str, Any], players: int) -> int:
    first = from_data(fixed.pop("first", 0), int, "deal.first")
    if not 0 <= first < players:
        raise Illegal(_FIRST.format(last=players - 1))
    return first


def _after_fixed_cards(fixed: dict[str, Any], shares: dict[str, _Share], pack: Sequence[str]) -> list[str]:
    """Give each share the cards that a fixed deal names for it, and return the rest of the pack."""
    named: list[str] = []
    for name, data in fixed.items():
        if name not in shares:
            raise Illegal(_KEY.format(key=str(name)[:40], keys=", ".join([*shares, "first"])))
        share = shares[name]
        if share.by_seat:
            share.fixed = from_data(data, list[list[str]], f"deal.{name}")
        else:
            share.fixed = [from_data(data, list[str], f"deal.{name}")]
        given = [len(cards) for cards in share.fixed]
        if len(given) != len(share.sizes):
            raise Illegal(_PACKETS.format(name=name, wanted=len(share.sizes), given=len(given)))
        is_top_of_stock = isinstance(share.places[0], Stock) and given < share.sizes
        if given != share.sizes and not is_top_of_stock:
            raise Illegal(_SIZES.format(name=name, wanted=_listed(share.sizes), given=_listed(given)))
        named += [card for cards in share.fixed for card in cards]
    if not named:
        return list(pack)
    check_cards(named, pack, whole=False)
    return list((Counter(pack) - Counter(named)).elements())


def _listed(sizes: list[int]) -> str:
    return ", ".join(map(str, sizes))
