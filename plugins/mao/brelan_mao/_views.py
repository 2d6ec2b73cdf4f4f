"""What each seat sees and may do. None of it depends on a rule that has not fired."""

from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any

from brelan import Action, Offer, Text, View
from brelan_mao._builder import drafts, shapes
from brelan_mao._builder.form import SCHEMA
from brelan_mao._calls import CALLS
from brelan_mao._engine import deals, inventions, pauses, piles, questions
from brelan_mao._state.game import MaoState
from brelan_mao._state.parts import Question
from brelan_mao._texts import LABELS

_LINE = {"text": 280}
_REASONS = tuple(CALLS)
_DRAW = {"type": "draw", "say": _LINE}
_VOTE = {"type": "vote", "guilty": (True, False)}
_CALLED = Text(
    "Point of order, called by {name} ({seconds} s at most)",
    "Point d’ordre, demandé par {name} ({seconds} s au plus)",
)
PLAY_WAITS = Text("Play waits until two players are there.", "Le jeu attend que deux joueurs soient là.")
_CHOOSE_A_CARD = Text("Choose a card", "Choisir une carte")
_VOTING = Text("Vote on {name}: {reason}", "Vote sur {name} : {reason}")
_POLLING = Text("The table votes: {question}", "La table vote : {question}")
_WAITING = Text("{name} may invent a rule ({seconds} s)", "{name} peut inventer une règle ({seconds} s)")


@lru_cache(maxsize=256)
def _at_any_time(seat: int, seated: tuple[int, ...]) -> tuple[Offer, ...]:
    offers: list[Offer] = [{"type": "say", "text": _LINE}, {"type": "do", "gesture": {"text": 80}}]
    if others := tuple(other for other in seated if other != seat):
        offers.append({"type": "accuse", "seat": others, "reason": _REASONS, "text": _LINE})
    return tuple(offers)


def _form(key: str, **more: object) -> dict[str, Any]:
    properties = {key: {"type": "string", "title": LABELS[key], "maxLength": drafts.MAX_SEALED}, **more}
    return {"type": "object", "properties": properties, "required": [key]}


@cache
def _to_invent(may_repeal: bool) -> tuple[Offer, ...]:
    forms = {"build": SCHEMA, "pick": _form("pick", params={"type": "object"})}
    forms["sealed"] = _form("sealed")
    if may_repeal:
        forms["repeal"] = _form("repeal")
    forms["shape"] = shapes.SCHEMA
    # The forms are large, and the core packs a read-only map only once.
    invent = [
        {"type": "invent", "label": LABELS[way], "rule": {"form": MappingProxyType(form)}}
        for way, form in forms.items()
    ]
    return (*invent, {"type": "preview", "rule": {"form": {}}}, {"type": "browse"})


def hand_as_seen(game: MaoState, seat: int) -> list[str]:
    chair = game.chairs[seat]
    if game.pause is None and not chair.hidden:
        return chair.hand
    return [f"?{place}" for place in range(1, len(chair.hand) + 1)]


def _to_answer(game: MaoState, seat: int, question: Question) -> tuple[Offer, ...]:
    """An answer names its question and not its key, which is the rule's own and might give it away."""
    if question.options:
        return tuple(
            {"type": "choose", "label": words, "answer": f"q{question.number}-{place}"}
            for place, (_, words) in enumerate(question.options)
        )
    seen = zip(game.chairs[seat].hand, hand_as_seen(game, seat), strict=True)
    cards = list(dict.fromkeys(as_seen for card, as_seen in seen if card in question.cards))
    return ({"type": "choose", "label": _CHOOSE_A_CARD, "answer": f"q{question.number}", "card": cards},)


def choose(game: MaoState, seat: int, action: Action) -> None:
    """Read an action that fits `_to_answer`."""
    question = questions.first(game, seat)
    if question is None:
        return
    if question.options:
        key = question.options[int(action["answer"].rpartition("-")[2])][0]
    else:
        key = game.chairs[seat].hand[hand_as_seen(game, seat).index(action["card"])]
    questions.answer(game, seat, question, key)


def offers(game: MaoState, seat: int) -> tuple[Offer, ...]:
    chair = game.chairs[seat]
    offered = _at_any_time(seat, game.seated)
    if chair.out:
        if chair.inventions:
            offered += _to_invent(chair.may_repeal)
    elif game.dealing and chair.hand and (chair.resting or not game.waiting):
        hand = hand_as_seen(game, seat)
        cards = hand if game.piles.packs == 1 and not game.piles.extras else list(dict.fromkeys(hand))
        offered = ({"type": "play", "card": cards, "say": _LINE}, _DRAW, *offered)
    if game.vote is not None and seat in game.vote.voters and seat not in game.vote.ballots:
        offered += (_VOTE,)
    if chair.questions and (question := questions.first(game, seat)):
        offered += _to_answer(game, seat, question)
    if inventions.can_penalise(game, seat) and (others := [other for other in game.seated if other != seat]):
        offered += ({"type": "penalise", "seat": others, "text": {"text": 120}},)
    return offered


def public(game: MaoState) -> View:
    chairs = game.chairs
    cards = game.piles
    players = game.table.players
    tops = {"discard": cards.discard[-piles.KEPT_ON_DISCARD :]}
    for name, pile in cards.beside.items():
        top = pile[-piles.KEPT_ON_DISCARD :]
        tops[name] = ["?"] * len(top) if name in cards.face_down else top
    counts = []
    scores = []
    out = []
    resting = []
    summary: list[Text] = []
    for seat, chair in enumerate(chairs):
        counts.append(len(chair.hand))
        scores.append(chair.score)
        if chair.out:
            out.append(seat)
        if chair.resting:
            resting.append(seat)
    view: View = {
        "phase": "playing" if game.dealing else "between_deals",
        "counts": counts, "scores": scores, "piles": tops, "stock": len(cards.stock),
        "dealer": game.dealer, "out": out, "summary": summary,
    }  # fmt: skip
    view["typing"] = [seat for seat in game.seated if players[seat].typing]
    if game.waiting:
        absent = (seat for seat in game.seated if players[seat].away or chairs[seat].resting)
        view["waiting_for"] = [seat for seat in absent if not chairs[seat].out]
        summary.append(PLAY_WAITS)
    if not game.options.show_turn:
        view["turn"] = ()
    if resting:
        view["resting"] = resting
    if game.pause is not None:
        view["phase"] = "point_of_order"
        view["point_of_order"] = game.pause.seat
        view["point_of_order_seconds"] = left = round(game.table.clocks.left(pauses.TIMER) or 0)
        summary.append(_CALLED.format(name=players[game.pause.seat].name, seconds=left))
    if (vote := game.vote) is not None:
        view["vote"] = {"seat": vote.seat, "accused": vote.accused, "reason": vote.reason, "text": vote.text}
        view["vote"] |= {"voters": vote.voters, "voted": sorted(vote.ballots)}
        summary.append(_VOTING.format(name=players[vote.accused].name, reason=LABELS[vote.reason]))
    if game.polls:
        view["poll"] = game.polls[0].words
        summary.append(_POLLING.format(question=game.polls[0].words))
    if game.reveal is not None:
        view["reveal"] = game.reveal
    elif not game.dealing and (inventors := [seat for seat in out if chairs[seat].inventions]):
        view["inventing"] = inventors
        view["inventing_seconds"] = round(deals.seconds_to_invent(game) or 0)
        summary.append(_WAITING.format(name=players[inventors[0]].name, seconds=view["inventing_seconds"]))
    return view


def private(game: MaoState, seat: int) -> View:
    chair = game.chairs[seat]
    vote = game.vote
    view: View = {"hand": hand_as_seen(game, seat)}
    if chair.questions and (question := questions.first(game, seat)):
        view["question"] = question.words
    if chair.inventions:
        view["inventions"] = chair.inventions
    if chair.inventions and chair.out:
        view |= {"announce": chair.announce, "decline": chair.decline}
        if (draft := chair.draft) is not None and inventions.is_own(game, draft):
            view["draft"] = {"state": "vetting" if draft.vetting else "ready", "sentence": draft.sentence}
        if chair.browsing:
            installed = game.table.rules.installed()
            view["catalogue"] = [
                {"name": r.name, "pack": r.pack, "summary": r.summary, "params": r.params} for r in installed
            ]
    if game.inventions:
        view["my_rules"] = [invention.sentence for invention in inventions.known(game, seat)] or None
        if vote is not None and vote.invention is not None and seat in vote.voters:
            view["judging"] = game.inventions[vote.invention].sentence
    return view


def secrets(game: MaoState, seat: int | None) -> set[str]:
    """With several packs a name stands for several cards, so it is secret only if none of them was seen."""
    cards = game.piles
    hidden = {*cards.stock, *(card for chair in game.chairs for card in chair.hand)}
    seen = {*cards.discard, *cards.shown}
    for name, pile in cards.beside.items():
        (hidden if name in cards.face_down else seen).update(pile)
    seen.update(
        past.card for past in game.history if past.card and (past.kind != "drew" or past.seat == seat)
    )
    if seat is not None and seat < len(game.chairs):
        seen.update(game.chairs[seat].hand, game.chairs[seat].lost, game.chairs[seat].peeked)
    return hidden - seen
