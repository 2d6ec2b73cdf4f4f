"""A sentence for each event, and a display name for each of Tarot's words."""

from collections.abc import Callable
from functools import lru_cache

from brelan import Event, Text
from brelan.cards import card_name
from brelan_tarot._effects import Contract
from brelan_tarot._ruleset import CONTRACTS, PASS

ALL_PASSED = Text("Everyone passed", "Tout le monde a passé")
RULE_FAILED = Text("The rule {rule} failed", "La règle {rule} a échoué")
WRONG_SEATS = Text(
    "The fixed deal is for {hands} players, and {seated} are seated.",
    "La donne fixée est pour {hands} joueurs, et il y en a {seated}.",
)
_CHIEN_TO = {
    "taken": Text("Chien: to {taker}", "Chien : à {taker}"),
    "taker": Text("Chien: to {taker}, unseen", "Chien : à {taker}, caché"),
    "defence": Text("Chien: to the defence", "Chien : à la défense"),
}


@lru_cache(maxsize=4096)
def summary(
    deal: int,
    deals: int,
    taker: str | None,
    contract: Contract | None,
    called: str | None,
    partner: str | None,
    alone: bool,
    declared: tuple[tuple[str, Text], ...],
) -> tuple[Text, ...]:
    """What a player must keep in mind, for a client that knows nothing of Tarot. People are given by name."""
    lines = [Text("Deal {deal} of {of}", "Donne {deal} sur {of}").format(deal=deal, of=max(deal, deals))]
    if taker is None or contract is None:
        return tuple(lines)
    takes = Text("{taker} takes: {bid}", "{taker} prend : {bid}")
    lines.append(takes.format(taker=taker, bid=contract.label))
    if called is not None:
        line = Text("Called: {card} ({who})", "Appel : {card} ({who})")
        who = Text("alone", "seul") if alone else partner or "?"
        lines.append(line.format(card=card_name(called), who=who))
    declares = Text("{name}: {label}", "{name} : {label}")
    lines += [declares.format(name=name, label=label) for name, label in declared]
    lines.append(_CHIEN_TO[contract.chien].format(taker=taker))
    return tuple(lines)


def bouts_in_words(bouts: int) -> Text:
    if bouts > 1:
        return Text("{bouts} bouts", "{bouts} bouts").format(bouts=bouts)
    return Text("1 bout", "1 bout") if bouts else Text("0 bouts", "0 bout")


def _either(test: Callable[[Event], object], yes: Text, no: Text) -> Callable[[Event], Text]:
    return lambda event: yes if test(event) else no


def _shares(event: Event) -> Text:
    """From the deal's value to what each player gets or pays."""
    value = abs(event["value"])
    with_partner = event["partner"] is not None
    shares = len(event["scores"]) - 1 - 2 * with_partner
    if event["value"] >= 0:
        text = Text(
            "Each defender pays {value}: {{taker:seat}} gets {sum}{partner}.",
            "Chaque défenseur paie {value} : {{taker:seat}} reçoit {sum}{partner}.",
        )
    else:
        text = Text(
            "Each defender gets {value}: {{taker:seat}} pays {sum}{partner}.",
            "Chaque défenseur reçoit {value} : {{taker:seat}} paie {sum}{partner}.",
        )
    partner = Text(", and {{partner:seat}} {value}", ", et {{partner:seat}} {value}").format(value=value)
    total = f"{value} × {shares} = {value * shares}"
    return text.format(value=value, sum=total, partner=partner if with_partner else "")


def _scored(event: Event) -> Text:
    """The whole sum, so that a learner can follow it."""
    whole, _, tenths = str(event["points"]).partition(".")
    text = Text(
        "{{taker:seat}}{partner} {outcome} the {{label}}: {points} points, for a target of {{target}} "
        "with {bouts}. {{sum}}. {shares}{payments} Scores: {{scores:by_seat}}.",
        "{{taker:seat}}{partner} {outcome} sa {{label}} : {points} points, pour un seuil de {{target}} "
        "avec {bouts}. {{sum}}. {shares}{payments} Marque : {{scores:by_seat}}.",
    )
    extras = [Text(" {label}: {points} from each.", " {label} : {points} par joueur.").format(**payment)
              for payment in event["payments"]]  # fmt: skip
    return text.format(
        partner=""
        if event["partner"] is None
        else Text(", with {{partner:seat}},", ", avec {{partner:seat}},").format(),
        outcome=Text("makes", "réussit") if event["made"] else Text("loses", "chute"),
        points=Text("{whole}.{tenths}", "{whole},{tenths}").format(whole=whole, tenths=tenths)
        if tenths
        else whole,
        bouts=bouts_in_words(event["bouts"]),
        shares=_shares(event),
        payments=Text("").join(extras),
    )


TEXTS: dict[str, Text | Callable[[Event], Text]] = {
    "new_deal": Text(
        "Deal {deal} of {of}: {dealer:seat} deals.", "Donne {deal} sur {of} : {dealer:seat} distribue."
    ),
    "dealt": Text("You are dealt: {cards}.", "Vous recevez : {cards}."),
    "bid": _either(
        lambda event: event["contract"] == PASS,
        Text("{seat} passes.", "{seat} passe."),
        Text("{seat} bids {label}.", "{seat} annonce {label}."),
    ),
    "redeal": _either(
        lambda event: "cards" in event,
        Text(
            "{why}: the deal is void. {seat} shows: {cards}.",
            "{why} : donne annulée. {seat} montre : {cards}.",
        ),
        Text("{why}: the deal is void.", "{why} : donne annulée."),
    ),
    "taken": Text("{seat} takes: {label}.", "{seat} prend : {label}."),
    "called": Text("{seat} calls the {card}.", "{seat} appelle : {card}."),
    "partner": _either(
        lambda event: event["seat"] is None,
        Text("The taker plays alone.", "Le preneur joue seul."),
        Text("{seat} is the taker’s partner.", "{seat} joue avec le preneur."),
    ),
    "chien": Text("The chien is turned: {cards}.", "Le chien est retourné : {cards}."),
    "set_aside": Text("You set aside: {cards}.", "Vous écartez : {cards}."),
    "discarded": _either(
        lambda event: event["cards"],
        Text("{seat} discards, and shows: {cards}.", "{seat} fait son écart et montre : {cards}."),
        Text("{seat} discards.", "{seat} fait son écart."),
    ),
    "declared": _either(
        lambda event: event["cards"],
        Text("{seat} declares {label}: {cards}.", "{seat} annonce {label} : {cards}."),
        Text("{seat} declares {label}.", "{seat} annonce {label}."),
    ),
    "played": Text("{seat} plays the {card}.", "{seat} joue : {card}."),
    "trick": Text("{winner:seat} wins the trick.", "{winner:seat} remporte le pli."),
    "scored": _scored,
    "won": _either(
        lambda event: len(event["seats"]) == 1,
        Text("{seats} wins the game with {score} points.", "{seats} gagne la partie avec {score} points."),
        Text("{seats} share the game with {score} points.", "{seats} finissent en tête avec {score} points."),
    ),
}

LABELS = {contract.name: contract.label for contract in CONTRACTS} | {
    PASS: Text("Pass", "Passe"),
    "bid": Text("Bid", "Enchérir"),
    "call": Text("Call", "Appel"),
    "discard": Text("Discard", "Écart"),
    "play": Text("Play", "Jouer"),
    "announce": Text("Announce", "Annonce"),
    "bidding": Text("Bidding", "Enchères"),
    "chien": Text("Chien", "Chien"),
    "score": Text("Score", "Marque"),
    "redeal": Text("Deal void", "Donne annulée"),
    "trick": Text("Trick", "Pli"),
    "shown": Text("Shown", "Cartes montrées"),
    "card": Text("Card", "Carte"),
    "cards": Text("Cards", "Cartes"),
    "deal": Text("Deal", "Donne"),
    "dealer": Text("Dealer", "Donneur"),
    "bids": Text("Bids", "Enchères"),
    "contract": Text("Contract", "Contrat"),
    "contracts": Text("Contracts", "Contrats"),
    "multiplier": Text("Multiplier", "Multiplicateur"),
    "taker": Text("Taker", "Preneur"),
    "called": Text("Called card", "Carte appelée"),
    "partner": Text("Partner", "Partenaire"),
    "alone": Text("Taker alone", "Preneur seul"),
    "declared": Text("Declarations", "Annonces"),
    "leader": Text("Lead", "Entame"),
    "tricks": Text("Tricks won", "Plis remportés"),
    "last_trick": Text("Last trick", "Dernier pli"),
    "result": Text("Previous deal", "Donne précédente"),
    "sheet": Text("Score sheet", "Feuille de marque"),
    "winners": Text("Winners", "Vainqueurs"),
    "aside": Text("Your discard", "Votre écart"),
}
