"""Tarot's bots. `easy` comes first, so it is the one that stands in for people.

Both remember, from their seat's events: the cards played, voids, trumps that a player failed to beat, the
turned chien, shown trumps, poignées, misères and the call (knowledge.py). The same events always give the
same move, whatever the table's secret.

`easy` bids on a count of bouts, trumps, honours and long suits, and discards to empty its short suits. It
cashes master cards, leads its longest suit, and draws trumps when it has enough. It gives points to a
friend's trick, wins when its card is likely to hold, and otherwise plays its cheapest.

`strong` deals the unseen cards in ways that agree with all that it remembers (guessing.py), and plays each
choice out on the same guesses, by the base game's tricks (playout.py). It bids, calls and discards so too.

Under house rules, both choose among their offers (moves.py). They understand a rule's contracts, and `strong`
also its targets, base and petit au bout. They answer no to a rule's questions. They make a declaration that
shows no card, and one that shows cards when they expect to win. They do not keep the Excuse for the last
trick unless their side has won every trick.
"""

from brelan import Bot, Text
from brelan_tarot._bots import easy, strong

BOTS = {
    "easy": Bot(easy.think, Text("Easy", "Facile")),
    "strong": Bot(strong.think, Text("Strong", "Fort")),
}
