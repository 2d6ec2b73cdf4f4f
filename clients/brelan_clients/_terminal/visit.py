"""A player's time at a table: what their lines mean, and what they are told. It draws nothing."""

import shlex
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

import trio

from brelan.cards import card_name
from brelan_clients import Client, Refused
from brelan_clients._terminal import hosting, past, risks, seats, words
from brelan_clients._terminal.activity import Activity
from brelan_clients._terminal.bell import Bell
from brelan_clients._terminal.board import Board
from brelan_clients._terminal.cards import Notation
from brelan_clients._terminal.examples import tell_examples
from brelan_clients._terminal.hosting import Host
from brelan_clients._terminal.moves import Move, ask_for, read
from brelan_clients._terminal.names import Mistake, Names
from brelan_clients._terminal.notes import add_note, read_notes
from brelan_clients._terminal.offers import Offer, known
from brelan_clients._terminal.phrases import Phrases
from brelan_clients._terminal.questions import Asking, Dialogue, Question, ReadBack, Words

Errand = Callable[[], Awaitable[None]]
"""The part of obeying a line that waits for the server."""

PAGES = ("help", "look", "details", "how", "scores")


class Display(Protocol):
    def tell(self, style: str, text: str) -> None:
        """Add a line to the story of the game."""

    def show(self, page: str) -> None:
        """Show one of `PAGES`."""

    def refresh(self) -> None:
        """The view, or the question being asked, may have changed."""

    def close(self) -> None:
        """The player is leaving."""


class Visit:
    display: Display

    def __init__(
        self,
        client: Client,
        game: Mapping[str, Any],
        notation: Notation,
        host_token: str | None,
        *,
        server: str | None,
        key: str | None = None,
    ) -> None:
        """`server` is the address for friends. Without one, the player is alone with bots."""
        self.client = client
        self.title: str = game["title"]
        self.blurb: str = game.get("blurb") or ""
        self._game: str = game["name"]
        self._has_hints = bool(game.get("hints"))
        self.names = Names(notation, game.get("labels", {}), lambda: client.view)
        self.board = Board(self.names, game)
        self._host_token = host_token
        self._was_marked_host = False
        self._own_seat = seats.OwnSeat(client, self.names, game, server, key)
        self.activity = Activity(client)
        self.bell = Bell(client.view)
        self.last_call = ""
        """The latest penalty, which stays in sight."""
        self.heard_verdict = False
        """Whether the game has said who won, in its own words."""
        self._server = server
        self._last_sent: Errand | None = None
        self._phrases = Phrases()
        self._dialogue: Dialogue | None = None
        self._asked_type: str | None = None
        self._send: Callable[[dict[str, Any]], Awaitable[object]] = client.act

    @property
    def host(self) -> Host | None:
        """If the player runs the table: by a token, or by their key."""
        seat = self.client.seat
        by_key = self._own_seat.key and seat is not None and self.client.view["players"][seat].get("host")
        return Host(self.client, self._host_token, self.names) if self._host_token or by_key else None

    @property
    def offers(self) -> list[Offer]:
        return known(self.client.view.get("actions", [])) if self.client.table else []

    @property
    def question(self) -> Question | None:
        return self._dialogue.question if self._dialogue else None

    @property
    def invitation(self) -> str | None:
        """The command that seats a friend, while the table waits for them."""
        waiting = self._server and self.client.table and self.client.view["phase"] == "waiting"
        return (
            shlex.join(["brelan", "play", str(self.client.table), "--server", str(self._server)])
            if waiting
            else None
        )

    def buttons(self) -> list[tuple[str, str]]:
        """The orders that are worth a button now, each with the line that gives it."""
        view = self.client.view
        if self.client.table is None:
            buttons = [(words.QUIT, "/quit")]
        elif view["phase"] == "finished":
            buttons = [(words.REMATCH, "/rematch")] * bool(self.host or "rematch" in view) + [
                (words.QUIT, "/quit")
            ]
        elif self.host and view["phase"] == "waiting":
            buttons = [(words.ADD_BOT, "/bot"), (words.START, "/start")]
        elif self._has_hints and view["options"].get("bot_hints") and self.offers:
            buttons = [(words.ASK_HINT, "/hint")]
        else:
            buttons = [(words.RESUME, "/resume")] if self.host and view.get("paused") else []
        return [(self.names(label), line) for label, line in buttons]

    # From the player

    def meaning(self, line: str, offer: Offer | None = None) -> list[Move] | str:
        """The moves that a line may be, or else the words to say. `offer` is one chosen with the arrows."""
        if line.startswith('"'):
            return line[1:].removesuffix('"').strip()
        if offer is not None:
            return read(f"{offer['type']} {line}", [offer], self.names) or line
        return read(line, self.offers, self.names) or line

    def completion(self, line: str, card: str | None = None) -> str | None:
        """`card` is one chosen with the arrows; else the line may start with one."""
        card = card or self.names.notation.card(line.partition(" ")[0])
        if card is not None and line.upper().strip() == self.names.notation.typed(card):
            return f"{line.strip()} {card_name(card)[self.names.notation.language]}"
        named = [card_name(card)[self.names.notation.language]] if card else []
        return self._phrases.complete(line, named)

    def suggestion(self, line: str, card: str | None = None) -> str | None:
        """The completion, if it may be shown unasked. Naming a card is not hinted at until it is heard."""
        whole = self.completion(line, card)
        if whole is None:
            return None
        # The word in which the typing stopped, and those that the completion adds.
        added = whole[line.rfind(" ") + 1 :]
        return whole if self._phrases.has_heard(added) else None

    def submit(self, line: str, offer: Offer | None = None) -> Errand | None:
        """Obey a line, as far as can be done at once. Raises `Mistake`."""
        line = line.strip()
        if line.startswith("/") and offer is None:
            order, _, rest = line[1:].partition(" ")
            return self._order(order.lower(), rest.strip())
        if self.question and (isinstance(self.question, Words) or not line.startswith('"')):
            return self.answer(self.question.answer(line))
        if not line and offer is None:
            return None
        meant = self.meaning(line, offer)
        if isinstance(meant, str):
            return partial(self.client.chat, meant) if meant else None
        self._asked_type = meant[0].offer["type"]
        if meant[0].missing and past.on_offer(self._game, [meant[0].offer]):
            self.display.tell("note", self.names(words.PAST_HINT))
        return self._ask(meant, partial(self._try, meant[0].misfit) if meant[0].misfit else self.client.act)

    async def _try(self, misfit: str, action: dict[str, Any]) -> None:
        """Send a move that fits no offer. The server's own sentence for that is worded for programmers."""
        try:
            await self.client.act(action)
        except Refused as refusal:
            if str(refusal).startswith("`"):
                raise Mistake(misfit) from None
            raise

    def answer(self, answer: Any) -> Errand | None:
        assert self._dialogue is not None
        asked = self._dialogue.question
        self._dialogue.give(answer)
        if isinstance(last := self.question, ReadBack) and last.rule is not None:
            return partial(tell_examples, self.client, self._game, last.rule, self.names, self.display.tell)
        return self._send_if_complete(asked.note if isinstance(asked, ReadBack) else "")

    def back(self) -> None:
        if self._dialogue and self._dialogue.answers:
            self._dialogue.back()
        else:
            self.cancel()

    def cancel(self) -> None:
        self._dialogue = None

    def _ask(
        self, moves: Sequence[Move], send: Callable[[dict[str, Any]], Awaitable[object]]
    ) -> Errand | None:
        def asking() -> Asking:
            move = ask_for(moves, self.names)
            # A script's next line is its next move, and no answer.
            return risks.confirmed(move, self.names) if self.client.reads else move

        self._dialogue, self._send = Dialogue(asking), send
        return self._send_if_complete()

    def _send_if_complete(self, read_back: str = "") -> Errand | None:
        dialogue, send = self._dialogue, self._send
        if dialogue is None or dialogue.question is not None:
            return None
        self._dialogue = None
        if dialogue.result is None:
            return None

        async def errand() -> None:
            try:
                await send(dialogue.result)
            except Refused:
                # A long form is not lost for one wrong answer.
                if len(dialogue.answers) > 1 and self._dialogue is None:
                    dialogue.back()
                    self._dialogue, self._send = dialogue, send
                raise
            if read_back:
                past.keep(self._game, past.SentForm(read_back, dialogue.result))

        self._last_sent = errand
        return errand

    def _offer_past_forms(self) -> None:
        if not (forms := past.on_offer(self._game, self.offers)):
            raise Mistake(self.names(words.NO_PAST))
        self._asked_type = forms[0].action["type"]
        self._send = self.client.act
        self._dialogue = Dialogue(lambda: past.ask_which(forms, self.names))

    def _keep_notes(self, note: str) -> None:
        """Add a note, or with none read them all back."""
        table, seat = str(self.client.view["table"]), self.client.seat
        try:
            if note:
                add_note(table, seat, note)
            notes = [note] if note else read_notes(table, seat)
        except OSError as error:
            raise Mistake(self.names(words.NOTES_FAILED, why=error.strerror)) from None
        for line in [self.names(words.NOTE, note=each) for each in notes] or [self.names(words.NO_NOTES)]:
            self.display.tell("note", line)

    def _order(self, order: str, rest: str) -> Errand | None:
        if order in PAGES:
            self.display.show(order)
        elif order == "quit":
            self.display.close()
        elif order == "back":
            self.back()
        elif order == "cancel":
            self.cancel()
        elif order == "say":
            return partial(self.client.chat, rest) if rest else None
        elif order in ("note", "notes"):
            self._keep_notes(rest)
        elif order == "bell":
            self.bell.on = {"on": True, "off": False}.get(rest.lower(), not self.bell.on)
            self.display.tell("note", self.names(words.BELL_ON if self.bell.on else words.BELL_OFF))
        elif order == "hint":
            return self._ask_hint
        elif order == "past":
            self._offer_past_forms()
        elif order == "again":
            if self._last_sent is None:
                raise Mistake(self.names(words.NOTHING_SENT))
            return self._last_sent
        elif order in seats.ORDERS:
            return partial(self._own_seat.order, order, rest, partial(self.display.tell, "note"))
        elif order == "rematch" and "rematch" in self.client.view:
            return partial(self._move_to, self.client.view["rematch"])
        elif order not in (*hosting.ORDERS, *hosting.SEAT_ORDERS, *hosting.RULE_ORDERS, "host"):
            raise Mistake(self.names(words.NO_SUCH_ORDER, order=order))
        elif self.host is None:
            raise Mistake(self.names(words.HOST_ONLY))
        elif order == "host":
            return partial(self._host_offers, self.host)
        else:
            return partial(self.host.order, order, rest, partial(self.display.tell, "note"))
        return None

    async def _ask_hint(self) -> None:
        advice = await self.client.hint()
        self.catch_up()  # so that the asking is told before its answer
        self.display.tell("note", advice["text"])

    async def _host_offers(self, host: Host) -> None:
        if not (offers := known((await host.request("host_actions"))["actions"])):
            raise Mistake(self.names(words.NOTHING_ON_OFFER))
        moves = [Move(offer, {}) for offer in offers]
        self._asked_type, self._send = None, lambda action: host.request("host_act", action=action)
        self._dialogue = Dialogue(lambda: ask_for(moves, self.names, confirm=True))

    async def run(self, errand: Errand) -> None:
        try:
            await errand()
        except (Refused, Mistake) as refusal:
            self.catch_up()
            self.display.tell("warning", str(refusal))
        self.catch_up()

    # From the server

    def catch_up(self) -> None:
        """Tell the player all that has come in."""
        client = self.client
        while client.events:
            self._tell_event(client.events.popleft())
        self._follow_role()
        while client.notices:
            notice = client.notices.popleft()
            if notice.get("kind") == "host":
                self._host_token = notice["host_token"]
            elif notice.get("kind") == "moves_lost":
                self.last_call = ""  # it may be among them
            self.display.tell("warning", str(notice.get("message")))
        offered = self._asked_type in (None, *(offer["type"] for offer in self.offers))
        if self._dialogue and not offered and not client.view.get("paused"):
            self._dialogue = None
            self.display.tell("warning", self.names(words.WITHDRAWN))
        self.bell.follow(client.view)
        self.display.refresh()

    def _follow_role(self) -> None:
        """A host token stops working when the table is handed on, or when the host is back."""
        if (seat := self.client.seat) is not None:
            is_marked = bool(self.client.view["players"][seat].get("host"))
            if self._was_marked_host and not is_marked:
                self._host_token = None
            self._was_marked_host = is_marked

    def _tell_event(self, event: Mapping[str, Any]) -> None:
        for key in ("words", "phrase", "announce"):
            if isinstance(event.get(key), str):
                self._phrases.hear(event[key])
        text = str(event.get("text", event.get("kind")))
        self.display.tell(self._style(event), text)
        if event.get("kind") == "penalty":
            self.last_call = text
        elif event.get("kind") in ("started", "won"):
            self.heard_verdict = event["kind"] == "won"
        elif event.get("kind") == "too_soon":
            self.display.tell("note", self.names(words.SEND_AGAIN))

    def _style(self, event: Mapping[str, Any]) -> str:
        mine = "seat" in event and event["seat"] == self.client.seat
        if event.get("kind") == "penalty":
            return "warning" if mine else "penalty"
        if event.get("kind") in ("clock_ran_out", "stood_in"):
            return "warning" if mine else "note"
        return "speech" if "words" in event else "mine" if mine else "text"

    async def follow(self) -> None:
        """Keep the display up to date, for ever. Raises `Unreachable` if the server is gone for good."""
        client, connected = self.client, True
        # Whoever opens a finished game has come to read it. A script could not ask to go on.
        followed = client.view.get("rematch") if client.reads else None
        if followed:
            self.display.tell("note", self.names(words.REMATCH_WAITS))
        # Requests run aside: one that waits for a lost server must not hold up the news of that loss.
        async with trio.open_nursery() as aside:
            aside.start_soon(self.run, self._claim_notices)
            while True:
                if client.connected != connected and client.table is not None:
                    connected = client.connected
                    self.display.tell("note", self.names(words.FOUND if connected else words.LOST))
                    if connected:
                        aside.start_soon(self.run, self._claim_notices)
                self.catch_up()
                if client.table is not None and client.view.get("rematch", followed) != followed:
                    followed = client.view["rematch"]
                    aside.start_soon(self.run, partial(self._move_to, followed))
                await client.changed()

    async def _claim_notices(self) -> None:
        """Rules' faults are told only to a connection that has shown the host's token."""
        if self.host is not None and self.client.table is not None:
            await self.host.request("table_rules")

    async def _move_to(self, table: str) -> None:
        # The next table takes the screen, so the scores go into the story.
        if scores := self.client.view.get("scores"):
            players = self.client.view["players"]
            pairs = (f"{each['name']} {score}" for each, score in zip(players, scores, strict=False))
            self.display.tell("note", self.names.pair(self.names.label("scores"), ", ".join(pairs)))
        if self.client.seat is None:
            await self.client.watch(table)
        else:
            await self.client.join(table, self.client.token)
        await self._claim_notices()
        if self._server is None and self.host is not None:
            await self.host.request("start")
