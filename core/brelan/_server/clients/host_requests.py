"""The requests with which a host runs a table. Those about its rules are in rule_requests.py."""

from collections.abc import Awaitable, Callable
from random import SystemRandom
from typing import TypeVar

from brelan._errors import Refused
from brelan._protocol import replies, requests
from brelan._search.levels import own_bots
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import Finder
from brelan._server.tokens import hashed, new_token
from brelan._table import door, host_commands, link_commands, seat_commands, seating
from brelan._table.command import Command
from brelan._text import Text
from brelan._workers.scanner import PackScanner

R = TypeVar("R", bound=requests.AsHost)
_HEIR_ABSENT = Text(
    "The table can only be handed to a person who is connected.",
    "On ne peut passer la main qu’à une personne en ligne.",
)


class HostRequests:
    def __init__(self, finder: Finder, scanner: PackScanner) -> None:
        self._scanner = scanner
        self._finder = finder

    def handlers(self) -> Handlers:
        return dict(
            [
                self._one_step(requests.Start, lambda request: host_commands.Start(request.fill)),
                self._one_step(requests.Close, lambda request: host_commands.Close()),
                self._one_step(requests.Pause, lambda request: host_commands.Pause(True)),
                self._one_step(requests.Resume, lambda request: host_commands.Pause(False)),
                self._one_step(
                    requests.SetOptions, lambda request: host_commands.SetOptions(request.options)
                ),
                self._one_step(requests.HostAct, lambda request: host_commands.HostAct(request.action)),
                self._one_step(requests.Remove, lambda request: seat_commands.Remove(request.seat)),
                self._one_step(requests.Mute, lambda request: door.Mute(request.seat, request.muted)),
                self._one_step(requests.Lock, lambda request: door.Lock(request.locked)),
                self._one_step(requests.Readmit, lambda request: door.Readmit(request.name)),
                (requests.KeptOut, self.kept_out),
                (requests.SwapSeats, self.swap_seats),
                (requests.ShuffleSeats, self.shuffle_seats),
                (requests.AddBot, self.add_bot),
                (requests.SeatToken, self.seat_token),
                (requests.HandOver, self.hand_over),
                (requests.HostActions, self.host_actions),
            ]
        )

    def _one_step(
        self, kind: type[R], command: Callable[[R], Command]
    ) -> tuple[type, Callable[[Client, R], Awaitable[None]]]:
        """The handler of a request that is one command, and has nothing to answer."""

        async def handle(client: Client, request: R) -> None:
            table = await self._finder.as_host(client, request)
            table.step(command(request))

        return kind, handle

    async def add_bot(self, client: Client, request: requests.AddBot) -> replies.Seated:
        table = await self._finder.as_host(client, request)
        if request.level is not None and request.level not in own_bots(table.stepper.model.game_class):
            await self._scanner.refresh()  # its pack may have been installed a moment ago
        model = table.stepper.model
        seat = seating.next_seat(model) if request.seat is None else request.seat
        table.step(
            seating.seat_bot(model.default_bot if request.level is None else request.level, request.seat)
        )
        return replies.Seated(seat)

    async def swap_seats(self, client: Client, request: requests.SwapSeats) -> None:
        table = await self._finder.as_host(client, request)
        table.step(seating.swap(table.stepper.model, request.seat, request.other))

    async def shuffle_seats(self, client: Client, request: requests.ShuffleSeats) -> None:
        table = await self._finder.as_host(client, request)
        seats = table.stepper.model.table.seats
        table.step(seating.in_order(table.stepper.model, SystemRandom().sample(seats, len(seats))))

    async def kept_out(self, client: Client, request: requests.KeptOut) -> replies.Names:
        table = await self._finder.as_host(client, request)
        return replies.Names(list(dict.fromkeys(removed.name for removed in table.stepper.state.removed)))

    async def seat_token(self, client: Client, request: requests.SeatToken) -> replies.Issued:
        table = await self._finder.as_host(client, request)
        token = new_token()
        table.step(link_commands.IssueLink(request.seat, hashed(token), request.once, table.now()))
        return replies.Issued(token)

    async def hand_over(self, client: Client, request: requests.HandOver) -> None:
        table = await self._finder.as_host(client, request)
        table.stepper.model.player(request.seat)
        heir = next((viewer for viewer, seat in table.viewers.items() if seat == request.seat), None)
        if heir is None:
            raise Refused("bad_request", _HEIR_ABSENT)
        # One who only acts as host has only that to give.
        table.host.appoint(heir, acting=self._finder.is_only_acting(client, table, request.host_token))

    async def host_actions(self, client: Client, request: requests.HostActions) -> replies.HostOffers:
        table = await self._finder.as_host(client, request)
        return replies.HostOffers([dict(offer) for offer in table.stepper.host_offers()])
