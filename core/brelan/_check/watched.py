"""A practice table that looks for faults after every step, and raises the first."""

import math
import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from random import Random
from time import process_time
from typing import Any

from brelan._check.contract import CheckedRules, check_plain
from brelan._check.faults import Fault, crash, overran, place_of
from brelan._check.replay import Journal
from brelan._check.saving import reopened
from brelan._check.script import Move, Setup
from brelan._check.secrets import Secrets, names_in
from brelan._check.stopwatch import HOOK_SECONDS, STEP_SECONDS, TimedLibrary
from brelan._check.wording import check_sentence
from brelan._errors import Overrun, Refused, RuleFault, Unrecoverable
from brelan._game.game import Event, Game
from brelan._game.offers import Action, MalformedOffer, Offer, accepted, check_offers, fill, is_judged, match
from brelan._game.table import Audience
from brelan._packing import NIL, unpack
from brelan._search.levels import SEARCH
from brelan._table import host_commands, play_commands
from brelan._table.bot_schedule import BotSeat
from brelan._table.command import Command
from brelan._table.model import TableModel
from brelan._table.state import SPECTATORS, Job
from brelan._table.stepper import Stepper
from brelan._table.updates import Step
from brelan._table.views import Views
from brelan.testing import PracticeTable

Entry = tuple[str, Any]

_TRIES = 3
_IN_CIRCLES = 150
_UNASKED = 200
_LIMITS = f"A hook may take {HOOK_SECONDS * 1000:.0f} ms, and a whole move {STEP_SECONDS * 1000:.0f} ms."


@lru_cache(maxsize=1024)
def _offers(packed: bytes) -> list[Offer]:
    """The offers as a client reads them, if each can be filled in."""
    try:
        check_offers(unpack(packed))
    except MalformedOffer as flaw:
        raise Fault("offer", str(flaw)) from None
    offers: list[Offer] = unpack(packed, "en")
    for offer in offers:
        try:
            action = fill(offer, Random(0))
            sound = action is None or match([offer], action) is not None
        except (LookupError, ValueError, TypeError, AttributeError):
            sound = False
        if not sound:
            raise Fault("offer", f"Nobody could fill in the offer {offer}.")
    return [offer for offer in offers if [] not in offer.values()]


def _promised(offers: Sequence[Offer], action: Action) -> bool:
    """Words, forms and `some` cards are the things that an offer cannot vouch for."""
    offer = next((offer for offer in offers if match([offer], action)), None)
    if offer is None or is_judged(offer):
        return False
    return not any(
        isinstance(choice, dict) and ("form" in choice or ("text" in choice and action.get(key)))
        for key, choice in offer.items()
    )


def _about_a_form(command: Command, before: Views) -> bool:
    """What is wrong with a form may be told in the core's own words, and those are English."""
    if not isinstance(command, play_commands.Act):
        return isinstance(command, play_commands.JobDone)
    offers = [
        o for o in _offers(before.private[command.seat].get("actions", NIL)) if match([o], command.action)
    ]
    return any(isinstance(choice, dict) and "form" in choice for offer in offers for choice in offer.values())


def _tally(cards: Counter[str]) -> str:
    return ", ".join(sorted(map(str, cards.elements()))[:10])


class WatchedTable(PracticeTable):
    def __init__(self, library: TimedLibrary, setup: Setup) -> None:
        self.setup, self.library = setup, library
        self.moves: list[Move] = []
        """Those that were accepted, and last the one that brought a fault."""
        self.steps_before: list[int] = []
        self.thinking = 0.0
        self.searches: list[float] = []
        """The CPU seconds of each thought of the level `search`."""
        self.cards_played = 0
        self.dealt: Counter[str] | None = None
        self._secrets = Secrets()
        self._unchanged = self._unasked = 0
        with library.in_use():
            super().__init__(
                setup.game, setup.players, bots=setup.bots, preset=setup.preset, options=setup.options,
                seed=setup.seed, start=False,
            )  # fmt: skip

    @property
    def model(self) -> TableModel:
        return self._stepper.model

    @property
    def finished_by_itself(self) -> bool:
        return self.finished and self.moves[-1].method != "close"

    def offers(self, seat: int) -> list[Offer]:
        return _offers(self._stepper.views.private[seat].get("actions", NIL))

    def accepted_move(self, seat: int, kind: str, random: Random) -> Action | None:
        """A move of this type that the offer's judge accepts: cards picked at random seldom make a meld."""
        game = self.model.running
        judged = [o for o in (game.offers(seat) if game else ()) if o["type"] == kind and hasattr(o, "judge")]
        try:
            moves = [action for offer in judged for action in islice(accepted(offer, random), _TRIES)]
        except Exception as error:
            raise crash(error, f"The judge of the offer {kind!r}") from None
        return random.choice(moves) if moves else None

    def piles(self) -> dict[str, Any]:
        piles = unpack(self._stepper.views.public.get("piles", NIL), "en")
        return piles if isinstance(piles, dict) else {}

    def next_due(self) -> float | None:
        """In how many seconds a timer runs out or a bot acts."""
        if self._scheduler.bots.next_to_think():
            return 0
        due = self._scheduler.next_due()
        return None if due == math.inf else due - self.now

    def make(self, move: Move) -> bool:
        """Whether the move was accepted."""
        self.steps_before.append(self._stepper.number)
        self.moves.append(move)
        try:
            getattr(self, move.method)(*move.arguments, **move.keywords)
        except Refused as refusal:
            self.refusal = refusal
            self.moves.pop()
            self.steps_before.pop()
            return False
        except Fault:
            raise
        except (Exception, SystemExit, Overrun) as error:
            raise crash(error) from None
        return True

    def _run_on(self, stepper: Stepper) -> None:
        super()._run_on(stepper)
        stepper.guard = self.library.stopwatch
        self.journal = Journal(self._snapshot[1])

    def _apply(self, command: Command) -> None:
        before = self._stepper.views
        draws = self.model.chance.draws
        for attempt in range(1, _TRIES + 1):
            model = self.model  # a rollback makes a new one
            model.on_event = partial(self._secrets.emitted, model)
            model.table.rules = CheckedRules(model.rule_set, model.game_class.hooks)
            self._secrets.begin()
            try:
                self._stepper.step(command, self._at)
                break
            except Refused as refusal:
                self._check_refusal(command, refusal)
                raise
            except Unrecoverable as error:
                raise self._not_rolled_back(error) from None
            except (RuleFault, Overrun) as error:
                if not overran(error):
                    raise
                if attempt == _TRIES:  # once or twice may be the machine's doing
                    slow = crash(error)
                    raise Fault("slow", f"{slow.what} {_LIMITS}", slow.place) from None
        shuffled = isinstance(command, play_commands.Act) and self.model.chance.draws != draws
        events = [(audience, unpack(packed)) for audience, packed in self.model.events]
        changed = list(_changed(before, self._stepper.views))
        for _, event in events:
            check_plain(event, f"The event {event['kind']!r}")
        for key, value in changed:
            check_plain({key: value}, f"The view's `{key}`")
        with self.library.stopwatch.for_worker():
            self._check_cards()
            self._secrets.check_step(
                self.model, self._stepper.views, {*names_in(command if shuffled else ())}
            )
        self._check_words(command, before, events, changed)
        self._check_progress(command, before)

    def _show(self, step: Step) -> None:
        self.journal.steps.append((step.record, self._stepper.views))
        try:
            super()._show(step)
        except Exception:
            reopened(self.model, self.library)
            raise

    def _work(self, job: Job) -> object:
        began = process_time()
        try:
            with self.library.stopwatch.for_worker():
                return super()._work(job)
        except (Exception, SystemExit, Overrun) as error:
            raise crash(error, f"The job {job.function}") from None
        finally:
            self.thinking += process_time() - began

    def _think(self, bot: BotSeat) -> None:
        began = process_time()
        try:
            with self.library.stopwatch.for_worker():
                super()._think(bot)
            if bot.level == SEARCH:
                self.searches.append(process_time() - began)
            pickle.dumps(bot.memory)
        except (Exception, SystemExit, Overrun) as error:
            raise crash(error, f"The bot {bot.level!r}") from None
        finally:
            self.thinking += process_time() - began

    def _not_rolled_back(self, error: Unrecoverable) -> Fault:
        """A move failed, and then so did the way back from it. The first failure comes first."""
        first: BaseException = error
        while first.__context__ is not None:
            first = first.__context__
        if isinstance(first, Refused | Unrecoverable):
            return Fault("replay", f"The table cannot take back a refused move: {error}.", place_of(error))
        return crash(first)

    def _check_refusal(self, command: Command, refusal: Refused) -> None:
        reason, place = refusal.reason.en, place_of(refusal)
        if isinstance(command, play_commands.Timer | play_commands.JobDone):
            raise Fault("crash", f"A timer or a job ends in a refusal: {reason}", place)
        if isinstance(command, host_commands.HostAct) and _promised(self.host_offers(), command.action):
            raise Fault("offer", f"The host is offered {command.action}, and then told: {reason}", place)
        if not isinstance(command, play_commands.Act) or command.seat not in self._stepper.views.private:
            return
        seat, action = command.seat, command.action
        if _promised(self.offers(seat), action):
            raise Fault("offer", f"Seat {seat} is offered {action}, and then told: {reason}", place)
        is_a_guess = any(is_judged(offer) and match([offer], action) for offer in self.offers(seat))
        if command.by_bot and not is_a_guess:
            raise Fault("crash", f"The bot in seat {seat} chooses {action}, and is told: {reason}", place)
        self._secrets.check_refusal(self.model, seat, action, refusal.reason)
        if not _about_a_form(command, self._stepper.views):
            self.library.english.note(refusal.reason, "a refusal")

    def _check_cards(self) -> None:
        if (game := self.model.game) is None:
            return
        cards, pack = Counter(game.cards()), game.pack()
        if self.dealt is None:
            self.dealt = cards
        expected = self.dealt if pack is None else Counter(pack)
        if cards != expected:
            lost, extra = _tally(expected - cards), _tally(cards - expected)
            found = [f"has lost {lost}"] * bool(lost) + [f"has {extra} once too often"] * bool(extra)
            raise Fault("cards", f"`cards()` {' and '.join(found)}.")

    def _check_words(
        self, command: Command, before: Views, events: list[tuple[Audience, Event]], changed: list[Entry]
    ) -> None:
        sent: list[tuple[str, Any]] = []
        for audience, event in events:
            check_sentence(self.model.game_class, event, self.library.english)
            if audience is None or not _about_a_form(command, before):
                sent.append((f"the event {event['kind']!r}", event))
        sent += [(f"the view's `{key}`", value) for key, value in changed]
        for where, value in sent:
            self.library.english.note(value, where)

    def _check_progress(self, command: Command, before: Views) -> None:
        state, views = self.model.state, self._stepper.views
        if state.phase != "playing":
            return
        if isinstance(command, play_commands.Act):
            self.cards_played += bool(_hand(before, command.seat) - _hand(views, command.seat))
        asked = [seat for seat in views.private if self.offers(seat)]
        # A game that people come to and go from may rightly wait for them.
        if self.model.game_class.drop_in and any(player.away or player.gone for player in state.players):
            return
        if not (asked or state.clocks.deadlines or state.jobs or self.host_offers()):
            whose = f"seat {', '.join(map(str, state.turn.seats))} has" if state.turn.seats else "nobody has"
            what = f"No seat has a move to make and no timer is set; {whose} the turn."
            if isinstance(command, play_commands.Timer) and self.model.game_class.timer is Game.timer:
                what += f" The timer {command.name!r} ran out, but the game has no `timer` method."
            raise Fault("stuck", what)
        self._unasked = 0 if asked else self._unasked + 1
        if self._unasked >= _UNASKED and not self.host_offers():
            raise Fault("stuck", f"{_UNASKED} timers in a row ran out, and no seat was offered a move.")
        if _position(views) != _position(before):
            self._unchanged = 0
        elif isinstance(command, play_commands.Act):
            self._unchanged += 1
        if self._unchanged >= _IN_CIRCLES:
            raise Fault("stuck", f"{_IN_CIRCLES} moves in a row changed nothing but the turn.")


def _changed(before: Views, views: Views) -> Iterator[Entry]:
    for seat, new in [(SPECTATORS, views.public), *views.private.items()]:
        old = before.private.get(seat, before.public)
        yield from ((key, unpack(value)) for key, value in new.items() if value != old.get(key))


def _hand(views: Views, seat: int) -> Counter[str]:
    return Counter(map(str, unpack(views.private.get(seat, {}).get("hand", NIL)) or ()))


def _position(views: Views) -> list[dict[str, bytes]]:
    parts = (views.public, *views.private.values())
    return [{key: value for key, value in part.items() if key not in ("turn", "actions")} for part in parts]
