"""Playing cards as the protocol spells them: rank, then suit (`QS`, `10H`)."""

from brelan._text import Text

__all__ = ["PACK", "RANKS", "SUITS", "card_name"]

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_SUITS = {
    "S": Text("spades", "pique"),
    "H": Text("hearts", "cœur"),
    "D": Text("diamonds", "carreau"),
    "C": Text("clubs", "trèfle"),
}
_RANKS = {str(number): Text(str(number)) for number in range(2, 11)} | {
    "1": Text("ace", "as"),
    "A": Text("ace", "as"),
    "J": Text("jack", "valet"),
    "C": Text("cavalier", "cavalier"),
    "Q": Text("queen", "dame"),
    "K": Text("king", "roi"),
}
_NAMES = {
    "JK": Text("joker", "joker"),
    "EX": Text("Excuse", "Excuse"),
    **{
        f"{number}T": Text("{number} of trumps", "{number} d’atout").format(number=number)
        for number in range(1, 22)
    },
    **{
        rank + suit: Text("{rank} of {suit}", "{rank} de {suit}").format(rank=rank_name, suit=suit_name)
        for rank, rank_name in _RANKS.items()
        for suit, suit_name in _SUITS.items()
    },
}


def card_name(card: str) -> Text:
    """`QS` is "queen of spades" and "dame de pique". A card of another make keeps its own spelling."""
    if card.startswith("?"):
        return Text("hidden card", "carte cachée")
    return _NAMES.get(card) or Text(card)
