from brelan_tarot import Bonus, Deal, Question, Text, hookimpl

SUMMARY = Text(
    "Every trick: 400 points if the taker announced it, or else 200. Announcing it in vain costs 200.",
    "Tous les plis : 400 points si le preneur l’a annoncé, sinon 200. L’annoncer en vain coûte 200.",
)


@hookimpl
def before_lead() -> Question:
    return Question("chelem", Text("Chelem", "Chelem"), leads=True)


@hookimpl
def deal_ended(deal: Deal) -> Bonus | None:
    announced = any(declared.type == "chelem" for declared in deal.declared)
    if not deal.tricks_won("taker"):
        return Bonus("chelem", Text("Chelem by the defence", "Chelem de la défense"), -200)
    if deal.tricks_won("defence"):
        return Bonus("chelem", Text("Chelem missed", "Chelem manqué"), -200) if announced else None
    if announced:
        return Bonus("chelem", Text("Chelem announced", "Chelem annoncé"), 400)
    return Bonus("chelem", Text("Chelem", "Chelem"), 200)
