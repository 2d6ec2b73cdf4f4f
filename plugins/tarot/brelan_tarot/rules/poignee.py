from collections.abc import Iterator

from brelan_tarot import EXCUSE, Bonus, Count, Deal, Declaration, Text, hookimpl, suit_of

SUMMARY = Text(
    "Show many trumps before your first card: 20, 30 or 40 points go to the side that wins.",
    "Montrez une poignée d’atouts avant votre première carte : 20, 30 ou 40 points pour le camp gagnant.",
)
_SIZES = {3: (13, 15, 18), 4: (10, 13, 15), 5: (8, 10, 13)}
_LABELS = (
    Text("Poignée", "Poignée"),
    Text("Double poignée", "Double poignée"),
    Text("Triple poignée", "Triple poignée"),
)
_POINTS = (20, 30, 40)
_HINT = Text(
    "A poignée is exactly {simple}, {double} or {triple} of your trumps. "
    "The Excuse may be among them only if no trump stays hidden.",
    "Une poignée compte exactement {simple}, {double} ou {triple} de vos atouts. "
    "L’Excuse n’y entre que si aucun atout ne reste caché.",
)


@hookimpl
def before_first_card(deal: Deal, hand: tuple[str, ...]) -> Iterator[Declaration]:
    trumps = [card for card in hand if suit_of(card) == "T"]
    simple, double, triple = sizes = _SIZES[deal.players]
    if len(trumps) < simple - 1:
        return
    hint = _HINT.format(simple=simple, double=double, triple=triple)
    for size, label in zip(sizes, _LABELS, strict=True):
        if len(trumps) >= size:
            yield Declaration("poignee", label, size, trumps, hint=hint)
        elif len(trumps) == size - 1 and EXCUSE in hand:
            yield Declaration("poignee", label, size, [*trumps, EXCUSE], lacks=["trumps"], hint=hint)


@hookimpl
def deal_ended(deal: Deal, count: Count) -> Iterator[Bonus]:
    for declared in deal.declared:
        if declared.type == "poignee":
            points = _POINTS[_SIZES[deal.players].index(len(declared.cards))]
            yield Bonus("poignee", declared.label, points if count.made else -points)
