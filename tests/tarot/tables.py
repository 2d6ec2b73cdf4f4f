"""Setting up a Tarot table in a given position, and playing it on."""

from random import Random

from brelan import Refused
from brelan.testing import PracticeTable
from brelan_tarot import PACK, TRUMPS

SIZES = {3: (24, 6), 4: (18, 6), 5: (15, 3)}


def run_of(first, last):
    """The cards from one to another, in the pack's order, as one string."""
    return " ".join(PACK[PACK.index(first) : PACK.index(last) + 1])


def dealt(*hands, chien="", first=0, seed=0):
    """A `deal` option. Each hand is a string of cards, made up to size with others.

    A word like `-H` keeps a suit out of that hand: `-T` is for trumps and `-X` for the Excuse.
    """
    words = [cards.split() for cards in (*hands, chien)]
    piles = [[word for word in pile if word[0] != "-"] for pile in words]
    hand_size, chien_size = SIZES[len(hands)]
    rest = [card for card in PACK if not any(card in pile for pile in piles)]
    Random(seed).shuffle(rest)
    for place in sorted(range(len(piles)), key=lambda place: len(piles[place]) - len(words[place])):
        wanted = (chien_size if place == len(hands) else hand_size) - len(piles[place])
        taken = [card for card in rest if f"-{card[-1]}" not in words[place]][:wanted]
        piles[place] += taken
        rest = [card for card in rest if card not in taken]
    return {"hands": piles[:-1], "chien": piles[-1], "first": first}


def sit(deal=None, players=None, *, options=None, **more):
    """A game of one deal, without pauses."""
    options = {"deals": 1, "pause_seconds": 0, "bot_seconds": 0} | (options or {})
    return PracticeTable("tarot", players, deal=deal, options=options, **more)


def turn(table):
    return table.game.table.turn.seats[0]


def offers(table):
    return table.view(turn(table))["actions"]


def legal(table):
    return offers(table)[0]["card"]


def take(table, taker, contract="garde_sans"):
    for _ in table.game.scores:
        table.act(turn(table), "bid", contract=contract if turn(table) == taker else "pass")
    return table


def play(table, cards):
    for card in cards.split():
        table.act(turn(table), "play", card=card)
    return table


def play_out(table, choose=lambda cards: cards[0]):
    """To the score of this deal, which it returns."""
    while table.game.phase == "play":
        table.act(turn(table), "play", card=choose(table.game.offers(turn(table))[0]["card"]))
    return table.game.result


def any_move(table, random):
    """A seat, and one of its moves at random."""
    offer = random.choice(table.game.offers(turn(table)))
    action = {"type": offer["type"]}
    for key, choice in offer.items():
        if isinstance(choice, list):
            action[key] = random.choice(choice)
        elif isinstance(choice, dict):
            must = choice.get("must", [])
            free = [card for card in choice["of"] if card not in must]
            action[key] = must + random.sample(free, choice["pick"] - len(must))
    return turn(table), action


def refusal(table, action, seat=None, **fields):
    """Why a move is refused, having checked that nobody was sent anything."""
    viewers = [None, *range(len(table.game.scores))]
    before = [(table.view(viewer), len(table.updates(viewer))) for viewer in viewers]
    try:
        table.act(turn(table) if seat is None else seat, action, **fields)
    except Refused as refused:
        code, reason = refused.code, refused.reason
    else:
        raise AssertionError(f"{action} {fields} was accepted")
    assert code == "illegal_action"
    assert [(table.view(viewer), len(table.updates(viewer))) for viewer in viewers] == before
    return reason


def sweeping_hand(*others):
    """Four hands: the first has these cards and the highest trumps, and the second the low trumps."""
    top = TRUMPS[3 + len(others) :]
    low = [card for card in TRUMPS if card not in top and card not in others]
    return dealt(" ".join([*top, *others]), " ".join(low), "", "", chien="-T -X")
