"""The stock, the discard, and cards going into hands."""

from collections.abc import Iterable
from typing import NamedTuple

from brelan.cards import PACK
from brelan_mao._card import CARDS, Card
from brelan_mao._engine import duties, rulings
from brelan_mao._state.game import MaoState
from brelan_mao._verdicts import CountAs

MAX_PACKS = 8
KEPT_ON_DISCARD = 3
_COUNTED = 64
_SHOWN = 256


class Reading(NamedTuple):
    """What a card counts as, at each stage of being played."""

    judged: Card
    for_effects: Card
    on_pile: Card


def new_pack(game: MaoState) -> list[str]:
    extras = [str(card) for _, more in game.table.rules.call("pack_made", quiet=True) for card in more.cards]
    game.piles.packs += 1
    game.piles.extras += extras
    return [*PACK, *extras]


def reshuffle(game: MaoState) -> None:
    piles = game.piles
    cards = piles.discard[:-KEPT_ON_DISCARD]
    piles.discard = piles.discard[-KEPT_ON_DISCARD:]
    if cards:
        piles.stock += cards
        game.table.random.shuffle(piles.stock)
        game.table.emit("reshuffled")
        game.reshuffled = True


def from_stock(game: MaoState, count: int, *, without_fail: bool = False) -> list[str]:
    """Up to `count` cards: fewer once the table has all its packs and every card is held."""
    piles = game.piles
    cards: list[str] = []
    while len(cards) < count:
        if not piles.stock:
            reshuffle(game)
        if not piles.stock:
            if piles.packs >= MAX_PACKS and not without_fail:
                break
            piles.stock.extend(new_pack(game))
            game.table.random.shuffle(piles.stock)
            game.table.emit("pack_added")
        cards.append(piles.stock.pop())
    return cards


def _counts_as(card: Card, changes: Iterable[CountAs], only: str | None) -> Card:
    for change in changes:
        rank = change.rank or card.rank
        suit = change.suit or card.suit
        if change.only == only and rank and suit:
            card = Card.of(rank, suit)
    return card


def read(game: MaoState, name: str) -> Reading:
    printed = CARDS[name]
    if not game.table.rules.has("card_read"):
        return Reading(printed, printed, printed)
    changes = [change for _, change in rulings.ask(game, "card_read", card=printed)]
    card = _counts_as(printed, changes, None)
    if card != printed:
        changes = [change for _, change in rulings.ask(game, "card_read", card=card)]
    return Reading(card, _counts_as(card, changes, "effects"), _counts_as(card, changes, "pile"))


def lay(game: MaoState, name: str, counts_as: Card | None = None, move: int = -1) -> None:
    piles = game.piles
    piles.counted.append(counts_as or read(game, name).on_pile)
    if not piles.discard:
        piles.turned_up = piles.counted[-1]
    piles.laid += 1
    del piles.counted[:-_COUNTED]
    piles.discard.append(name)
    piles.called = None
    piles.top_move = move


def recount_top(game: MaoState, rank: int | None, suit: str | None) -> None:
    counted = game.piles.counted
    counted[-1] = _counts_as(counted[-1], [CountAs(rank, suit)], None)
    if suit is not None:
        game.piles.called = None


def lift(game: MaoState) -> str:
    """Take the top card off a discard that has another."""
    piles = game.piles
    name = piles.discard.pop()
    piles.laid = max(0, piles.laid - 1)
    piles.counted = piles.counted[:-1] or [CARDS[piles.discard[-1]]]
    piles.called = None
    piles.top_move = -1
    note_shown(game, [name])
    return name


def note_shown(game: MaoState, cards: Iterable[str]) -> None:
    game.piles.shown = [*game.piles.shown, *cards][-_SHOWN:]


def note_change(game: MaoState, seat: int, gained: Iterable[str] = ()) -> None:
    """For `hands.tell_rules`."""
    if game.table.rules.has("hand_changed"):
        game.changed_hands.setdefault(seat, []).extend(gained)


def hand_changed(game: MaoState, seat: int, kind: str | None = None, cards: list[str] | None = None) -> None:
    """Tell a player privately what became of their hand, and let lapse what is no longer true of it."""
    chair = game.chairs[seat]
    chair.hidden = False
    chair.out_at = None
    gained = cards if kind == "received" and cards else []
    chair.received = list(gained or chair.received)
    note_change(game, seat, gained)
    if kind == "lost" and cards:
        chair.lost = [*chair.lost, *cards][-_COUNTED:]
    if kind is not None and game.pause is None:
        game.table.emit(kind, to=seat, seat=seat, cards=cards)
    elif game.pause is not None and seat not in game.pause.changed:
        game.pause.changed.append(seat)
    if game.duties:
        duties.lapse_untrue(game)


def receive(game: MaoState, seat: int, cards: list[str]) -> None:
    if cards:
        game.chairs[seat].hand += cards
        hand_changed(game, seat, "received", cards)


def take(game: MaoState, seat: int, count: int, *, without_fail: bool = False) -> None:
    """Cards from the stock, as neither a move nor a penalty."""
    if cards := from_stock(game, count, without_fail=without_fail):
        game.table.emit("took", seat=seat, count=len(cards))
        receive(game, seat, cards)


def pay_debts(game: MaoState, seat: int) -> None:
    chair = game.chairs[seat]
    if chair.debts:
        count = sum(chair.debts.values())
        chair.debts = {}
        take(game, seat, count)


def holds_cards(game: MaoState, seat: int) -> bool:
    """Whether a seat is in the deal, even if its player is away or its hand has just been emptied."""
    return not game.chairs[seat].out and not game.table.players[seat].gone
