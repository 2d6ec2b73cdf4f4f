"""How much each client and each address has asked for lately.

Work is paid for in two ways. Allowances are counted in requests, and one that is empty brings a refusal. The
loop's time is shared: an address that has had more than its part waits, so that no burst can hold others up.

A request counts as one for each KiB of its size, and then by its work, its audience's messages included.
"""

import ipaddress
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from brelan._config.settings import Settings
from brelan._errors import Refused
from brelan._net.listeners import SPARE_DESCRIPTORS, most_descriptors
from brelan._text import Text

_BURST_SECONDS = 4
_REFUSAL_SECONDS = 0.001
_LOOP_SHARE = 0.5
_LOOP_BURST_SECONDS = 0.01
# Work counts as one request for each so much time, or so many bytes stored.
_REQUEST_SECONDS = 0.0005
_REQUEST_BYTES = 256
# A server that has just started is slow at everything once. That may cost a wait, but not a refusal.
_DEAREST_IN_TIME = 30
TOO_FAST = Text("Too many requests. Slow down.", "Trop de requêtes. Ralentissez.")
_TOO_MANY_GUESSES = Text(
    "Too many wrong codes, tokens or passwords from your address. Wait a minute.",
    "Trop de codes, jetons ou mots de passe erronés depuis votre adresse. Attendez une minute.",
)


def surcharge(seconds: float, stored: int) -> float:
    """What some work costs beyond the one request that was paid before it."""
    if seconds <= _REQUEST_SECONDS and stored <= _REQUEST_BYTES:
        return 0
    return max(min(seconds / _REQUEST_SECONDS, _DEAREST_IN_TIME), stored / _REQUEST_BYTES) - 1


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, per_second: float, most: float) -> None:
        self._rate = per_second
        self._most = most
        self._left = most
        self._at = trio.current_time()

    def left(self, now: float) -> float:
        left = self._left + (now - self._at) * self._rate
        self._left = left if left < self._most else self._most
        self._at = now
        return self._left

    def take(self, now: float, amount: float = 1) -> bool:
        """A full allowance pays for anything, and goes into debt."""
        left = self._left + (now - self._at) * self._rate
        if left >= self._most:
            left = self._most
        elif left < amount:
            return False
        self._left = left - amount
        self._at = now
        return True

    def spend(self, amount: float) -> None:
        self._left -= amount

    async def pay_off(self) -> None:
        """Wait until it is out of debt."""
        if (left := self.left(trio.current_time())) < 0:
            await trio.sleep(-left / self._rate)

    def full(self, now: float) -> bool:
        return self.left(now) >= self._most


def _allowance(settings: Settings, per_second: float, seconds: float) -> Allowance:
    """One that holds so many seconds' worth. Lifted limits run the same code, with room that never ends."""
    per_second = per_second if settings.rate_limit else 1e12
    return Allowance(per_second, max(1, per_second * seconds))


class Address:
    """All the clients behind one IPv4 address or IPv6 /64."""

    def __init__(self, name: str, settings: Settings) -> None:
        limits = settings.limits
        self.name = name
        self.connections = 0
        """Its clients, by TCP or WebSocket."""
        self.web_connections = 0
        self._page_turns = trio.Lock()
        self.pages = _allowance(settings, limits.pages_per_second_per_address, _BURST_SECONDS)
        self._quiet_until = 0.0
        self.loop_time = Allowance(_LOOP_SHARE, _LOOP_BURST_SECONDS if settings.rate_limit else math.inf)
        self._new_work = trio.Lock()
        self._work_under_way = trio.Lock()
        self._waiting = 0
        # Its tables queue here for the workers, so that a hundred of them delay others no more than two.
        self.bot_turns = trio.Semaphore(settings.workers)
        self.job_turns = trio.Semaphore(settings.job_workers)
        self.replay_turns = trio.Lock()
        self.door_turns = trio.Lock()
        self.plugin_page_turns = trio.Lock()
        self.requests = _allowance(settings, limits.requests_per_second_per_address, _BURST_SECONDS)
        self.own_steps = _allowance(settings, limits.requests_per_second_per_address, _BURST_SECONDS)
        self.guesses = _allowance(settings, limits.wrong_guesses_per_minute / 60, 60)
        self.creations = _allowance(settings, limits.tables_per_address / 600, 600)

    def must_wait(self, now: float) -> bool:
        return self._waiting > 0 or self.loop_time.left(now) < 0

    async def wait_for_turn(self) -> None:
        """Its new requests go one at a time, each when the time that the last one took has been made up."""
        self._waiting += 1
        try:
            async with self._new_work:
                await self.wait_to_go_on()
        finally:
            self._waiting -= 1

    def is_overdrawn(self) -> bool:
        return self.loop_time.left(trio.current_time()) < 0

    async def wait_to_go_on(self) -> None:
        """Work that is under way may hold a lock that others want, so it does not queue behind new work."""
        async with self._work_under_way:
            await self.loop_time.pay_off()

    def pay(self, seconds: float, stored: int) -> None:
        """For what its tables do by themselves."""
        self.loop_time.spend(seconds)
        self.own_steps.spend(surcharge(seconds, stored))

    @asynccontextmanager
    async def page_turn(self) -> AsyncIterator[None]:
        """Files are served late rather than refused, as one that is missing spoils the whole page.

        They go one at a time, so that everyone else's moves come between them.
        """
        async with self._page_turns:
            await self.pages.pay_off()
            self.pages.spend(1)
            yield

    def has_guesses(self) -> bool:
        return self.guesses.left(trio.current_time()) >= 1

    def may_guess(self) -> None:
        if not self.has_guesses():
            raise Refused("rate_limited", _TOO_MANY_GUESSES)

    def guessed_wrong(self, refusal: Refused) -> Refused:
        return (
            refusal if self.guesses.take(trio.current_time()) else Refused("rate_limited", _TOO_MANY_GUESSES)
        )

    async def slow_down(self, cost: float) -> None:
        """Refusing costs time too, so a flood is read slowly, however many connections it comes on."""
        self._quiet_until = max(self._quiet_until, trio.current_time()) + cost * _REFUSAL_SECONDS
        await trio.sleep_until(self._quiet_until)


class Limiter:
    """Counts the connections and the tables, and says when there are too many."""

    def __init__(self, settings: Settings) -> None:
        self.limits = settings.limits
        self.connections = 0
        self.running_tables = 0
        self.journal_bytes = self.limits.journal_mebibytes * 2**20 if settings.rate_limit else math.inf
        self._settings = settings
        self._limited = settings.rate_limit
        self._most = min(self.limits.connections, most_descriptors() - SPARE_DESCRIPTORS)
        self._addresses: dict[str, Address] = {}
        self._creators: dict[str, str] = {}
        self._table_counts: Counter[str] = Counter()
        self._unknown = Address("", settings)

    def client_allowance(self) -> Allowance:
        return _allowance(self._settings, self.limits.requests_per_second, _BURST_SECONDS)

    def address(self, host: str) -> Address:
        with suppress(ValueError):
            ip = ipaddress.ip_address(host)
            if isinstance(ip, ipaddress.IPv6Address):
                host = str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))
        return self._named(host)

    def _named(self, name: str) -> Address:
        if name not in self._addresses:
            self._addresses[name] = Address(name, self._settings)
        return self._addresses[name]

    def no_room(self, address: Address | None, *, web: bool) -> Refused | None:
        """Why one more connection is too many. A reverse proxy has no address of its own."""
        if self.connections >= self._most:
            return Refused(
                "rate_limited",
                Text(
                    "The server is full ({most} connections). Try again later.",
                    "Le serveur est plein ({most} connexions). Réessayez plus tard.",
                ).format(most=self._most),
            )
        return self.no_room_at(address, web=web) if address else None

    def no_room_at(self, address: Address, *, web: bool = False) -> Refused | None:
        most = self.limits.web_connections_per_address if web else self.limits.connections_per_address
        count = address.web_connections if web else address.connections
        if self._limited and count >= most:
            return Refused(
                "rate_limited",
                Text(
                    "Your address already has {most} connections. Close one.",
                    "Votre adresse a déjà {most} connexions. Fermez-en une.",
                ).format(most=most),
            )
        return None

    def check_creation(self, address: Address) -> None:
        most = self.limits.tables_per_address
        if self.running_tables >= self.limits.tables:
            raise Refused(
                "rate_limited",
                Text(
                    "The server is full ({most} tables). Try again later.",
                    "Le serveur est plein ({most} tables). Réessayez plus tard.",
                ).format(most=self.limits.tables),
            )
        if self._limited and self._table_counts[address.name] >= most:
            raise Refused(
                "rate_limited",
                Text(
                    "Your address already has {most} tables. Close one.",
                    "Votre adresse a déjà {most} tables. Fermez-en une.",
                ).format(most=most),
            )
        if address.creations.left(trio.current_time()) < 1:
            raise Refused(
                "rate_limited",
                Text(
                    "An address may open {most} tables in ten minutes. Wait a little.",
                    "Une adresse peut ouvrir {most} tables en dix minutes. Patientez un peu.",
                ).format(most=most),
            )

    def table_created(self, code: str, address: Address) -> None:
        self.running_tables += 1
        address.creations.spend(1)
        self.count_table(code, address.name)

    def count_table(self, code: str, creator: str) -> None:
        """Hold a running table to its creator's limits. One stored by an earlier version may name none."""
        if creator and code not in self._creators:
            self._creators[code] = creator
            self._table_counts[creator] += 1

    def creator(self, code: str) -> Address:
        return self._named(self._creators[code]) if code in self._creators else self._unknown

    def allows_step(self, code: str, table: Allowance) -> bool:
        """Clocks and bots are held to the rates of requests, or tiny clocks would have a table spin."""
        now = trio.current_time()
        creator = self.creator(code)
        if creator is self._unknown:
            return table.take(now)
        return not creator.must_wait(now) and table.take(now) and creator.own_steps.take(now)

    def table_ended(self, code: str) -> None:
        self.running_tables -= 1
        self.forget_table(code)

    def forget_table(self, code: str) -> None:
        """It no longer counts against the address that created it."""
        if creator := self._creators.pop(code, None):
            self._table_counts[creator] -= 1
            if not self._table_counts[creator]:
                del self._table_counts[creator]

    def counted_tables(self) -> list[str]:
        return list(self._creators)

    def forget_quiet_addresses(self) -> None:
        now = trio.current_time()
        self._addresses = {
            name: address
            for name, address in self._addresses.items()
            if address.connections
            or self._table_counts[name]
            or address.web_connections
            or not all(each.full(now) for each in (address.requests, address.guesses, address.creations))
        }
