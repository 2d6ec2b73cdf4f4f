"""Games that are played to their end: Snap, which is over in a moment, or any other."""

from brelan_clients import fill
from tests.support.wire import Raw

ONE_CARD_EACH = {"hand_size": 1}


def keyed(server, name, key=None, **greeting):
    """A client whose key comes from its name, unless it is given another word for it."""
    key = f"the-secret-key-of-{key or name}"
    client = Raw(server, name, player_key=key, **greeting)
    client.key = key
    return client


def almost_over(*players, **create):
    """A started table, which the first player wins by `win`. Returns the host's credentials."""
    host = players[0].ok("create", game="snap", options=ONE_CARD_EACH, **create)
    for player in players:
        player.token = player.ok("join", table=host["table"])["token"]
    players[0].ok("start", **host)
    return host


def win(player):
    player.act("play", card=player.sync()["hand"][0])


def play_out(*players, **create):
    host = almost_over(*players, **create)
    win(players[0])
    return host


def to_the_end(players):
    """Each makes the first move on offer, but takes a Tarot deal rather than let it be dealt again."""
    while players[0].sync()["phase"] != "finished":
        for player in players:
            if offers := player.sync()["actions"]:
                takes = "petite" in offers[0].get("contract", ())
                player.ok("act", action={"type": "bid", "contract": "petite"} if takes else fill(offers[0]))
    for player in players:
        player.sync()
    return players
