"""What a server plugin's hooks take and return, besides a game's result."""

from attrs import field, frozen


@frozen
class Visitor:
    """Someone who has said `hello`."""

    name: str
    """As they typed it. It proves nothing."""
    id: str | None = None
    """That of their key, which they have shown. It is their `id` in results."""
    password: str | None = field(default=None, repr=False)
    """What they gave as the server's password."""
    address: str = ""
    """Their IPv4 address, or their IPv6 network."""


@frozen
class Request:
    """A browser asks for one of the plugin's pages."""

    path: str
    """What follows `/plugins/NAME/`: "" for the front page."""
    query: dict[str, str] = field(factory=dict)
    language: str = "en"
    """The reader's, for `text[language]`."""


@frozen
class Page:
    """A page, or a file that one needs. Put players' names and words through `html.escape`."""

    body: str | bytes
    content_type: str = "text/html; charset=utf-8"
