"""The Python client of Brelan, on Trio. docs/sdk.md shows how to use it."""

from brelan_clients._sdk.client import Client, connect
from brelan_clients._sdk.errors import ClientError, Refused, Unreachable, Unseated
from brelan_clients._sdk.offers import fill

__all__ = ["Client", "ClientError", "Refused", "Unreachable", "Unseated", "connect", "fill"]
