from brelan_tarot import BOUTS, COURTS, EXCUSE, TRUMPS, Deal, Declaration, Payment, Text, hookimpl

SUMMARY = Text(
    "With no trump and no Excuse, or no court card and no bout, declare it and get 10 from each player.",
    "Sans atout ni Excuse, ou sans figure ni bout, annoncez-le et recevez 10 points de chaque joueur.",
)


@hookimpl
def before_first_card(hand: tuple[str, ...]) -> Declaration | None:
    if set(hand).isdisjoint((*TRUMPS, EXCUSE)):
        return Declaration("misere", Text("Misère of trumps", "Misère d’atout"), lacks=["trumps", "excuse"])
    if set(hand).isdisjoint(COURTS + BOUTS):
        return Declaration("misere", Text("Misère of honours", "Misère de tête"), lacks=["courts", "bouts"])
    return None


@hookimpl
def deal_ended(deal: Deal) -> list[Payment]:
    return [Payment("misere", each.label, each.seat, 10) for each in deal.declared if each.type == "misere"]
