from brelan_mao import Say, Text, hookimpl

SUMMARY = Text(
    "A newcomer says “A new player is in effect”.", "Un nouveau venu dit « Un nouveau joueur est en effet »."
)
TAGS = ["phrase"]


@hookimpl
def player_joined() -> Say:
    return Say("A new player is in effect", "Un nouveau joueur est en effet")
