"""Mao's events as sentences, and the display names of its words."""

from collections.abc import Callable

from brelan import Event, Text

Sentence = Text | Callable[[Event], Text]
_INVENTED = Text("{line} Invented by {name}.", "{line} Inventée par {name}.")
_ENDS = {
    "top": Text(", on top", ", dessus"),
    "bottom": Text(", at the bottom", ", dessous"),
    "anywhere": Text(", somewhere inside", ", quelque part au milieu"),
}
_ROUND = str.maketrans("{}", "()")
_CAUGHT = Text("{line} It caught {caught}.", "{line} Elle a piégé {caught}.")


def _by_count(key: str, none: Text, one: Text, several: Text) -> Sentence:
    return lambda event: (none, one, several)[min(event[key], 2)]


def _if(key: str, with_it: Text, without: Text) -> Sentence:
    return lambda event: with_it if event.get(key) else without


def _place(event: Event, key: str) -> str:
    """The field that names a place, which is a seat or a pile."""
    return f"{{{key}:{'seat' if type(event[key]) is int else 'label'}}}"


def _moved(event: Event) -> Text:
    way = f"{_place(event, 'source')} → {_place(event, 'target')}"
    card = Text("The {card}", "La carte {card}") if "card" in event else Text("A card", "Une carte")
    end = _ENDS.get(event.get("onto", ""), Text("", ""))
    return Text("{card} moves: {way}{end}.", "{card} est déplacée : {way}{end}.").format(
        card=card, way=way, end=end
    )


def _looked(event: Event) -> Text:
    place = _place(event, "place")
    if event["count"] == 1:
        return Text("{{seat}} looks at a card ({place}).", "{{seat}} regarde une carte ({place}).").format(
            place=place
        )
    return Text(
        "{{seat}} looks at {{count}} cards ({place}).", "{{seat}} regarde {{count}} cartes ({place})."
    ).format(place=place)


def _peeked(event: Event) -> Text:
    place = _place(event, "place")
    return Text("Only you see ({place}): {{cards}}.", "Vous seul voyez ({place}) : {{cards}}.").format(
        place=place
    )


def _scored(event: Event) -> Text:
    points = f"{event['points']:+}"
    return Text("{{seat}} scores {points}.", "{{seat}} marque {points}.").format(points=points)


def _penalty(event: Event) -> Text:
    costs = (
        Text("no card", "aucune carte"),
        Text("1 card", "1 carte"),
        Text("{cards} cards", "{cards} cartes"),
    )
    cost = costs[min(event["cards"], 2)]
    on = Text(", on the {card}", " ({card})") if "card" in event else Text("", "")
    return Text(
        "Penalty for {{seat}}{on}: “{{call}}” ({cost}).",
        "Pénalité pour {{seat}}{on} : « {{call}} » ({cost}).",
    ).format(on=on, cost=cost)


def _verdict(event: Event) -> Text:
    if event["guilty"]:
        return Text(
            "{accused:seat} is found guilty, {yes} to {no}.",
            "{accused:seat} est coupable, par {yes} voix contre {no}.",
        )
    if event["no"]:
        return Text(
            "{accused:seat} is cleared, {no} to {yes}.",
            "{accused:seat} est hors de cause, par {no} voix contre {yes}.",
        )
    return Text("With no vote cast, the case is dismissed.", "Faute de voix, l’accusation est classée.")


def _unbraced(words: Text | str) -> Text | str:
    """These are people's words, so their braces must not be read as fields."""
    if isinstance(words, str):
        return words.translate(_ROUND)
    unbraced = Text(words.en.translate(_ROUND), words.fr.translate(_ROUND))
    return words if unbraced == words else unbraced


def _reveal(event: Event) -> Text:
    names = event["names"]
    lines = []
    for number, rule in enumerate(event["rules"], 1):
        line = Text("({number}) {summary}").format(number=number, summary=_unbraced(rule["summary"]))
        if rule["author"] is not None:
            line = _INVENTED.format(line=line, name=_unbraced(names[rule["author"]]))
        if rule["caught"]:
            caught = ", ".join(f"{names[each['seat']]} ×{each['count']}" for each in rule["caught"])
            line = _CAUGHT.format(line=line, caught=_unbraced(caught))
        lines.append(line)
    return Text("The rules were: {rules}", "Les règles étaient : {rules}").format(rules=Text(" ").join(lines))


TEXTS: dict[str, Sentence] = {
    "opening": Text("{seat}: “{words}”", "{seat} : « {words} »"),
    "deal": Text(
        "{dealer:seat} deals, and turns up the {top:card}. {first:seat} begins.",
        "{dealer:seat} distribue et retourne : {top:card}. {first:seat} commence.",
    ),
    "dealt": Text("Your hand: {cards}.", "Votre main : {cards}."),
    "received": Text("You get: {cards}.", "Vous recevez : {cards}."),
    "lost": Text("You give up: {cards}.", "Vous rendez : {cards}."),
    "played": Text("{seat} plays the {card}.", "{seat} joue : {card}."),
    "returned": Text("The {card} goes back to {seat}.", "{seat} reprend sa carte : {card}."),
    "drew": _by_count(
        "count",
        Text("{seat} draws, but no card is left.", "{seat} pioche, mais il ne reste aucune carte."),
        Text("{seat} draws a card.", "{seat} pioche une carte."),
        Text("{seat} draws {count} cards.", "{seat} pioche {count} cartes."),
    ),
    "took": _by_count(
        "count",
        Text("{seat} takes no card.", "{seat} ne prend aucune carte."),
        Text("{seat} takes a card.", "{seat} prend une carte."),
        Text("{seat} takes {count} cards.", "{seat} prend {count} cartes."),
    ),
    "said": Text("{seat}: “{words}”", "{seat} : « {words} »"),
    "did": Text("{seat} *{gesture}*", "{seat} *{gesture}*"),
    "timed_out": Text("{seat}’s turn passes.", "{seat} laisse passer son tour."),
    "resting": Text("{seat} sits out for now.", "{seat} ne joue plus pour l’instant."),
    "woke": Text("{seat} plays again.", "{seat} reprend le jeu."),
    "penalty": _penalty,
    "taken_back": Text("{seat}’s last penalty is taken back.", "Dernière pénalité annulée pour {seat}."),
    "moved": _moved,
    "swapped": Text("{seat} and {other:seat} swap hands.", "{seat} et {other:seat} échangent leurs mains."),
    "rotated": Text("Every hand is passed on.", "Chaque main change de joueur."),
    "looked": _looked,
    "peeked": _peeked,
    "rolled": Text("The die shows {face}.", "Le dé donne {face}."),
    "scored": _scored,
    "asked": Text("Choose, in secret: {question}", "Choisissez, en secret : {question}"),
    "chose": Text("Your choice: {answer}.", "Votre choix : {answer}."),
    "poll_opened": Text("The table votes: {question}", "La table vote : {question}"),
    "poll_closed": Text("{question} Yes: {yes}. No: {no}.", "{question} Oui : {yes}. Non : {no}."),
    "showed": Text("{seat} shows: {cards}.", "{seat} montre : {cards}."),
    "hid": Text("{seat} lays their hand face down.", "{seat} pose sa main face cachée."),
    "reshuffled": Text("The discard is shuffled into the stock.", "La défausse est rebattue dans la pioche."),
    "pack_added": Text("Another pack is added.", "On ajoute un paquet."),
    "point_of_order": Text("{seat} stops play: point of order.", "{seat} arrête le jeu : point d’ordre."),
    "point_of_order_ended": Text("The point of order is over.", "Le point d’ordre est terminé."),
    "touched": Text("{seat} reaches for the cards.", "{seat} touche aux cartes."),
    "announced": Text("{words}", "{words}"),
    "accused": _if(
        "words",
        Text(
            "{seat} accuses {accused:seat}: {reason:label}, “{words}”.",
            "{seat} accuse {accused:seat} : {reason:label}, « {words} ».",
        ),
        Text(
            "{seat} accuses {accused:seat}: {reason:label}.", "{seat} accuse {accused:seat} : {reason:label}."
        ),
    ),
    "dismissed": Text("The accusation is wrong.", "L’accusation est fausse."),
    "too_soon": _if(
        "vote",
        Text("Wait for the end of this vote.", "Attendez la fin de ce vote."),
        Text("It is too soon to call that.", "Il est trop tôt pour relever cela."),
    ),
    "too_late": _if(
        "uncalled",
        Text("It is too late to call that.", "Il est trop tard pour relever cela."),
        Text("That has already been penalised.", "Cela a déjà été pénalisé."),
    ),
    "vote_opened": Text(
        "Vote: is {accused:seat} guilty? ({reason:label})",
        "Vote sur {accused:seat} : coupable ? ({reason:label})",
    ),
    "rule_shown": Text(
        "Is this rule of {seat}’s unfair? {sentence}",
        "{seat} a inventé cette règle. Est-elle injuste ? {sentence}",
    ),
    "verdict": _verdict,
    "out": Text("{seat} is out!", "{seat} a fini !"),
    "came_back": Text("{seat} comes back in.", "{seat} revient en jeu."),
    "deal_over": Text("The deal is over.", "La donne est finie."),
    "may_invent": Text(
        "You may invent a rule. To come back without one, do “{decline}”.",
        "Vous pouvez inventer une règle. Pour revenir sans règle, faites « {decline} ».",
    ),
    "invention": _if(
        "accepted",
        Text(
            "Your rule is accepted: {sentence} To bring it in, say “{announce}”.",
            "Votre règle est acceptée : {sentence} Pour l’instaurer, dites « {announce} ».",
        ),
        Text("Your rule is not accepted. {why}", "Votre règle n’est pas acceptée. {why}"),
    ),
    "preview": _if(
        "sentence", Text("Your draft: {sentence}", "Votre brouillon : {sentence}"), Text("{why}", "{why}")
    ),
    "reveal": _reveal,
}

LABELS = {
    # Actions and their keys
    "play": Text("Play", "Jouer"),
    "draw": Text("Draw", "Piocher"),
    "say": Text("Say", "Dire"),
    "do": Text("Do", "Faire"),
    "accuse": Text("Accuse", "Accuser"),
    "vote": Text("Vote", "Voter"),
    "choose": Text("Choose", "Choisir"),
    "answer": Text("Answer", "Réponse"),
    "penalise": Text("Penalise under your sealed rule", "Pénaliser selon votre règle scellée"),
    "invent": Text("Invent a rule", "Inventer une règle"),
    "build": Text("Build a rule", "Composer une règle"),
    "shape": Text("Fill in a common rule", "Compléter une règle courante"),
    "pick": Text("Pick an installed rule", "Choisir une règle installée"),
    "sealed": Text("Seal a rule in your own words", "Sceller une règle écrite librement"),
    "repeal": Text("Repeal a rule", "Abroger une règle"),
    "preview": Text("Read a draft back", "Relire un brouillon"),
    "browse": Text("See the installed rules (spoilers)", "Voir les règles installées (divulgâche)"),
    "song": Text("Start a song", "Lancer une chanson"),
    "take_back": Text("Take back the last penalty of", "Annuler la dernière pénalité de"),
    "end_point_of_order": Text("End the point of order", "Clore le point d’ordre"),
    "card": Text("Card", "Carte"),
    "text": Text("Words", "Paroles"),
    "gesture": Text("Gesture", "Geste"),
    "seat": Text("Player", "Joueur"),
    "reason": Text("Reason", "Motif"),
    "guilty": Text("Guilty", "Coupable"),
    "rule": Text("Rule", "Règle"),
    # Reasons
    "bad-card": Text("bad card", "mauvaise carte"),
    "out-of-turn": Text("out of turn", "hors tour"),
    "too-slow": Text("too slow", "trop lent"),
    "forgot-to-say": Text("failure to say", "oubli de dire"),
    "forgot-to-do": Text("failure to do", "oubli de faire"),
    "talking": Text("talking", "parle"),
    "no-thanks": Text("no thanks", "pas de merci"),
    "lying": Text("lying", "mensonge"),
    "false-penalty": Text("bad call", "fausse pénalité"),
    "point-of-order": Text("during a point of order", "durant un point d’ordre"),
    "swearing": Text("swearing", "juron"),
    "cheating": Text("cheating", "triche"),
    "showing": Text("showing a hand", "dévoile son jeu"),
    "telling": Text("telling a rule", "dévoile une règle"),
    "name-in-vain": Text("name in vain", "nom prononcé en vain"),
    "false-mao": Text("false Mao", "faux Mao"),
    "unfair": Text("unfair rule", "règle injuste"),
    "other": Text("something else", "autre chose"),
    # Phases, piles and view keys
    "playing": Text("Playing", "En jeu"),
    "point_of_order": Text("Point of order", "Point d’ordre"),
    "between_deals": Text("Between deals", "Entre deux donnes"),
    "discard": Text("Discard", "Défausse"),
    "beside": Text("Beside", "À côté"),
    "stock": Text("Stock", "Pioche"),
    "aside": Text("Aside", "À côté"),
    "kitty": Text("Kitty", "Cagnotte"),
    "box": Text("Box", "Boîte"),
    "question": Text("You are asked", "On vous demande"),
    "poll": Text("The table votes", "La table vote"),
    "dealer": Text("Dealer", "Donneur"),
    "out": Text("Out", "Sortis"),
    "resting": Text("Sitting out", "En retrait"),
    "inventing": Text("The deal waits for", "La donne attend"),
    "inventing_seconds": Text("Seconds left to invent", "Secondes pour inventer"),
    "inventions": Text("Inventions to spend", "Inventions disponibles"),
    "announce": Text("To bring your rule in, say", "Pour instaurer votre règle, dites"),
    "decline": Text("To come back with no rule, do", "Pour revenir sans règle, faites"),
    "draft": Text("Your draft", "Votre brouillon"),
    "my_rules": Text("Your rules", "Vos règles"),
    "catalogue": Text("Installed rules", "Règles installées"),
    "judging": Text("The rule to judge", "La règle à juger"),
    "reveal": Text("The rules of this game", "Les règles de cette partie"),
    # Choices of options
    "both": Text("French and English", "Français et anglais"),
    "fr": Text("French", "Français"),
    "en": Text("English", "Anglais"),
    "server": Text("The server", "Le serveur"),
    "players": Text("The players", "Les joueurs"),
    "continue": Text("The others play on", "Les autres continuent"),
    "redeal": Text("Deal again", "On redistribue"),
    "always": Text("Always", "Toujours"),
    "after_person": Text("Once a person has gone out", "Dès qu’une personne a fini"),
    "never": Text("Never", "Jamais"),
}
