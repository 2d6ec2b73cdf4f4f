from brelan_mao import Say, Text, hookimpl

SUMMARY = Text("Drawing owes “Pass”.", "Qui pioche dit « Je passe ».")
TAGS = ["phrase"]


@hookimpl
def card_drawn() -> Say:
    return Say("Pass", "Je passe", also=Text("I pass", "Passe"))
