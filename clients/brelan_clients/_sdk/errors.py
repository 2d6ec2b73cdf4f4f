"""What can go wrong for a client. Each error is one line, fit to show to a player."""


class ClientError(Exception):
    """The base of the SDK's errors."""


class Refused(ClientError):
    """The server turned a request down. `code` is the protocol's error code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(ClientError):
    """No Brelan server answers at the address, or it went away and did not come back in time."""


class Unseated(ClientError):
    """The client was waiting on a table at which it no longer is."""
