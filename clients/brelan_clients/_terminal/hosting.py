"""What a table's host can order with a slash."""

from collections.abc import Callable
from typing import Any

from attrs import frozen

from brelan_clients import Client
from brelan_clients._terminal import words
from brelan_clients._terminal.names import Mistake, Names
from brelan_clients._terminal.questions import OneOf, choices_of
from brelan_clients._terminal.settings import read_rule

ORDERS = ("bot", "start", "close", "pause", "resume", "rematch", "remove", "mute", "unmute")
RULE_ORDERS = ("load", "unload", "rules")


@frozen
class Host:
    client: Client
    token: str
    names: Names

    async def request(self, kind: str, /, **fields: object) -> dict[str, Any]:
        return await self.client.request(kind, table=self.client.table, host_token=self.token, **fields)

    async def order(self, order: str, rest: str, tell: Callable[[str], None]) -> None:
        if order == "bot":
            await self.request("add_bot", level=rest or None)
        elif order == "remove":
            await self.request("remove", seat=self._seat(order, rest))
        elif order in ("mute", "unmute"):
            await self.request("mute", seat=self._seat(order, rest), muted=order == "mute")
        elif order in ("load", "unload"):
            if not rest:
                raise Mistake(self.names(words.NEEDS_RULE, order=order))
            try:
                rule, params = read_rule(rest) if order == "load" else (rest, {})
            except ValueError:
                raise Mistake(self.names(words.NEEDS_PAIRS)) from None
            await self.request(f"{order}_rule", rule=rule, params=params or None)
        elif order == "rules":
            rules = (await self.request("table_rules"))["rules"]
            listed = [rule["name"] + (f" ({rule['fault']})" if "fault" in rule else "") for rule in rules]
            tell(self.names.pair(self.names.label("rules"), ", ".join(listed) or "-"))
        else:
            await self.request(order)

    def _seat(self, order: str, name: str) -> int:
        if not name:
            raise Mistake(self.names(words.NEEDS_NAME, order=order))
        seats = [seat for seat, player in enumerate(self.client.view["players"]) if not player.get("gone")]
        return int(OneOf(self.names, "", choices=choices_of(seats, "seat", self.names)).answer(name))
