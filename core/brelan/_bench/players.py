"""Many players on plain sockets and one selector: they must cost less than the server that they load."""

import heapq
import secrets
import selectors
import time
from collections import deque
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

from brelan._bench.lines import Door, Message, Ports, open_line
from brelan._errors import Refused
from brelan._game.bot import Bot, Sight
from brelan._game.offers import Action, fill
from brelan._protocol.requests import PROTOCOL
from brelan._rules.rule import RuleSpec

_PING_ID = -1
_PAGE_PINGS_EVERY = 20


class Player:
    def __init__(self, ports: Ports, door: Door, table: "Party") -> None:
        self.line = open_line(ports, door)
        self.socket = self.line.socket
        self.is_page = door == "page"
        self.table = table
        self.view: dict[str, Any] = {}
        self.events: list[dict[str, Any]] = []
        self.memory: Any = None
        self.n = 0
        self.sent_at = 0.0
        self.waiting = False
        as_page = {"text": True, "player_key": secrets.token_hex(16)} if self.is_page else {}
        self.ask("hello", protocol=PROTOCOL, name=f"Player {len(table.players) + 1}", **as_page)

    def read(self) -> tuple[int, Message | None]:
        """Take in what has come: how many bytes, and the reply if there was one."""
        chunk = self.line.receive()
        reply = None
        for message in self.line.decode(chunk):
            if message["type"] == "update":
                self.view.update(message["view"])
                self.events += message["events"]
            elif message.get("id", _PING_ID) != _PING_ID:
                reply = message
        return len(chunk), reply

    def ask(self, kind: str, **fields: object) -> Message:
        self.socket.sendall(self.line.encode({"type": kind, "id": 0, **fields}))
        while (reply := self.read()[1]) is None:
            pass
        if reply["type"] == "error":
            raise Refused(reply["code"], reply["message"])
        return reply

    def ping(self) -> None:
        self.socket.sendall(self.line.encode({"type": "ping", "id": _PING_ID}))


class Party:
    """One table's players."""

    def __init__(self, ports: Ports, door: Door, seats: int, create: dict[str, Any]) -> None:
        self.players: list[Player] = []
        self.next_move = 0.0
        self._create = create
        for _ in range(seats):
            self.players.append(Player(ports, door, self))
        self.open()

    def open(self) -> None:
        host = self.players[0].ask("create", seats=len(self.players), **self._create)
        for player in self.players:
            player.view, player.events, player.memory, player.n, player.sent_at = {}, [], None, 0, 0
            player.ask("join", table=host["table"], **({"reads": True} if player.is_page else {}))
        self.players[0].ask("start", table=host["table"], host_token=host["host_token"])
        for player in self.players:
            player.ask("ping")


class Crowd:
    """Plays the first offer, filled in at random. Where offers do not tell whose turn it is, a bot plays."""

    def __init__(self, bot: Bot | None, rules: list[RuleSpec], pace: float) -> None:
        self._bot, self._rules, self._pace = bot, rules, pace
        self._random, self._order = Random(0), count()
        self._selector = selectors.DefaultSelector()
        self._later: list[tuple[float, int, Player]] = []
        self._outgoing: list[tuple[Player, bytes]] = []
        self._pages: deque[Player] = deque()
        self._next_ping = 0.0
        self.parties: list[Party] = []
        self.latencies: list[float] = []
        self.bytes = self.refused = 0

    def add(self, party: Party) -> None:
        self.parties.append(party)
        for player in party.players:
            self._selector.register(player.socket, selectors.EVENT_READ, player)
            if player.is_page:
                self._pages.append(player)

    def begin(self) -> None:
        now = time.perf_counter()
        for party in self.parties:
            party.next_move = now + self._pace * self._random.random()
            for player in party.players:
                self._consider(player, now)

    def _wake(self, player: Player, when: float) -> None:
        if not player.waiting:
            player.waiting = True
            heapq.heappush(self._later, (when, next(self._order), player))

    def _choose(self, player: Player, now: float) -> Action | None:
        events, player.events = player.events, []
        if self._bot is None:
            return next(filter(None, (fill(offer, self._random) for offer in player.view["actions"])), None)
        view = {key: value for key, value in player.view.items() if value is not None}
        sight = Sight(view["seat"], events, view, self._random.getrandbits(62), now, self._rules)
        decision = self._bot.think(player.memory, sight)
        player.memory = decision.memory
        if decision.action is None and decision.wake is not None:
            self._wake(player, now + decision.wake)
        return decision.action

    def _consider(self, player: Player, now: float) -> None:
        party = player.table
        if player.view["phase"] == "finished" and not any(other.sent_at for other in party.players):
            party.open()
            for other in party.players:
                self._consider(other, now)
        elif player.sent_at or not player.view["actions"]:
            return
        elif now < party.next_move:
            self._wake(player, party.next_move)
        elif (action := self._choose(player, now)) is not None:
            party.next_move = max(party.next_move + self._pace, now) if self._pace else 0
            message = player.line.encode({"type": "act", "id": 1, "n": player.n + 1, "action": action})
            player.sent_at = now
            self._outgoing.append((player, message))
            if self._bot is None:
                self._send()

    def _send(self) -> None:
        """Bots are slower than the server, so their moves go out together, as from that many machines."""
        for player, message in self._outgoing:
            player.sent_at = time.perf_counter()
            player.socket.sendall(message)
        self._outgoing.clear()

    def _ping(self, now: float) -> None:
        """A page pings of its own accord. They take turns, as pages that were opened at different times."""
        while self._pages and self._next_ping <= now:
            self._pages[0].ping()
            self._pages.rotate()
            self._next_ping += _PAGE_PINGS_EVERY / len(self._pages)

    def play(self, seconds: float, progress: Callable[[float], None]) -> None:
        now = told = self._next_ping = time.perf_counter()
        end, later = now + seconds, self._later
        while now < end:
            self._send()
            self._ping(now)
            ready = self._selector.select(max(0, min(later[0][0] - now, 0.1)) if later else 0.1)
            for key, _ in ready:
                player: Player = key.data
                size, reply = player.read()
                now = time.perf_counter()
                self.bytes += size
                if reply is not None:
                    if reply["type"] == "ok":
                        self.latencies.append(now - player.sent_at)
                        player.n += 1
                    else:
                        self.refused += 1
                    player.sent_at = 0
                over = player.view["phase"] == "finished"
                self._consider(player, now)
                if over:
                    break  # opening a table reads its sockets, so the rest of this list is out of date
            now = time.perf_counter()
            while later and later[0][0] <= now:
                player = heapq.heappop(later)[2]
                player.waiting = False
                self._consider(player, now)
            if now - told > 0.25:
                progress(now - told)
                told = now

    def close(self) -> None:
        for party in self.parties:
            for player in party.players:
                player.socket.close()
        self._selector.close()
