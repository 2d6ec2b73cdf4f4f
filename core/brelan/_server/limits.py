"""How much each client and each address has asked for lately."""

import ipaddress
import math
from contextlib import suppress

import trio

from brelan._errors import Refused
from brelan._server.settings import Settings
from brelan._text import Text

BURST_SECONDS = 4
_SPARE_DESCRIPTORS = 64
_REFUSAL_SECONDS = 0.001
TOO_FAST = Text("Too many requests. Slow down.", "Trop de requêtes. Ralentissez.")
_TOO_MANY_GUESSES = Text(
    "Too many wrong codes, tokens or passwords from your address. Wait a minute.",
    "Trop de codes, jetons ou mots de passe erronés depuis votre adresse. Attendez une minute.",
)


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_most", "_rate")

    def __init__(self, per_second: float, most: float) -> None:
        self._rate, self._most, self._left, self._at = per_second, most, most, trio.current_time()

    def left(self, now: float) -> float:
        left = self._left + (now - self._at) * self._rate
        self._left, self._at = left if left < self._most else self._most, now
        return self._left

    def take(self, now: float, amount: float = 1) -> bool:
        """A full allowance pays for anything, and goes into debt."""
        left = self.left(now)
        if left < amount and left < self._most:
            return False
        self._left = left - amount
        return True

    def spend(self, amount: float) -> None:
        self._left -= amount

    def full(self, now: float) -> bool:
        return self.left(now) >= self._most


class Address:
    """All the clients behind one IPv4 address or IPv6 /64."""

    def __init__(self, name: str, doorman: "Doorman") -> None:
        limits = doorman.limits
        self.name, self.connections, self.quiet_until = name, 0, 0.0
        self.tables: set[str] = set()
        # Its tables queue here for the workers, so that a hundred of them delay others no more than two.
        self.bot_turns = trio.Semaphore(doorman.settings.workers)
        self.job_turns = trio.Semaphore(doorman.settings.job_workers)
        self.requests = doorman.allowance(limits.requests_per_second_per_address, BURST_SECONDS)
        self.own_steps = doorman.allowance(limits.requests_per_second_per_address, BURST_SECONDS)
        self.guesses = doorman.allowance(limits.wrong_guesses_per_minute / 60, 60)
        self.creations = doorman.allowance(limits.tables_per_address / 600, 600)

    def has_guesses(self) -> bool:
        return self.guesses.left(trio.current_time()) >= 1

    def may_guess(self) -> None:
        if not self.has_guesses():
            raise Refused("rate_limited", _TOO_MANY_GUESSES)

    def guessed_wrong(self, refusal: Refused) -> Refused:
        return (
            refusal if self.guesses.take(trio.current_time()) else Refused("rate_limited", _TOO_MANY_GUESSES)
        )

    async def cool_off(self, cost: float) -> None:
        """Refusing costs time too, so a flood is read slowly, however many connections it comes on."""
        self.quiet_until = max(self.quiet_until, trio.current_time()) + cost * _REFUSAL_SECONDS
        await trio.sleep_until(self.quiet_until)


class Doorman:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.limits, self._limited = settings, settings.limits, settings.rate_limit
        self.connections = 0
        self.turning_away = 0
        self._most = min(self.limits.connections, most_descriptors() - _SPARE_DESCRIPTORS)
        self._addresses: dict[str, Address] = {}
        self._creators: dict[str, Address] = {}
        self._unknown = Address("", self)

    def allowance(self, per_second: float, seconds: float) -> Allowance:
        # Lifted limits run the same code, with room that nothing can use up.
        per_second = per_second if self._limited else 1e12
        return Allowance(per_second, max(1, per_second * seconds))

    def address(self, host: str) -> Address:
        with suppress(ValueError):
            ip = ipaddress.ip_address(host)
            if isinstance(ip, ipaddress.IPv6Address):
                host = str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))
        if host not in self._addresses:
            self._addresses[host] = Address(host, self)
        return self._addresses[host]

    def no_room(self, address: Address | None) -> Refused | None:
        """Why one more connection is too many. A reverse proxy has no address of its own."""
        if self.connections >= self._most:
            return Refused("rate_limited", f"The server is full ({self._most} connections). Try again later.")
        return self.crowded(address) if address else None

    def crowded(self, address: Address) -> Refused | None:
        most = self.limits.connections_per_address
        if self._limited and address.connections >= most:
            return Refused("rate_limited", f"Your address already has {most} connections. Close one.")
        return None

    def may_create(self, address: Address, running: int) -> None:
        most = self.limits.tables_per_address
        if running >= self.limits.tables:
            raise Refused(
                "rate_limited", f"The server is full ({self.limits.tables} tables). Try again later."
            )
        if self._limited and len(address.tables) >= most:
            raise Refused("rate_limited", f"Your address already has {most} tables. Close one.")
        if not address.creations.take(trio.current_time()):
            raise Refused("rate_limited", f"An address may open {most} tables in ten minutes. Wait a little.")

    def created(self, code: str, address: Address) -> None:
        address.tables.add(code)
        self._creators[code] = address

    def creator(self, code: str) -> Address:
        return self._creators.get(code, self._unknown)

    def allows_step(self, code: str, table: Allowance) -> bool:
        """Clocks and bots are held to the rates of requests, or tiny clocks would have a table spin."""
        now, creator = trio.current_time(), self._creators.get(code)
        return table.take(now) and (creator is None or creator.own_steps.take(now))

    def ended(self, code: str) -> None:
        if address := self._creators.pop(code, None):
            address.tables.discard(code)

    def counted_tables(self) -> list[str]:
        return list(self._creators)

    def forget_the_quiet(self) -> None:
        now = trio.current_time()
        self._addresses = {
            name: address
            for name, address in self._addresses.items()
            if address.connections
            or address.tables
            or not (address.guesses.full(now) and address.creations.full(now))
        }


def most_descriptors() -> float:
    """Raise the limit on open files as far as the system allows, and say what it is."""
    try:
        import resource
    except ImportError:
        return math.inf
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if soft == resource.RLIM_INFINITY else max(soft, _SPARE_DESCRIPTORS + 8)
