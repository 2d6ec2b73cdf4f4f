"""The web port: HTTP/1.1, and the way from it into the WebSocket."""

from urllib.parse import unquote, urlsplit

import h11
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, RejectConnection
from wsproto.utilities import RemoteProtocolError

from brelan._config.settings import Settings
from brelan._errors import Refused
from brelan._net.connection import Connection
from brelan._server.doors import responses
from brelan._server.doors.proxies import Proxies
from brelan._server.doors.responses import Request, Response, plain
from brelan._server.doors.routes import Routes
from brelan._server.doors.websocket import WebSocketDoor
from brelan._server.limits import Address, Limiter

_BYTES_A_PAGE = 65536
"""A larger file is paid for as several."""


class HttpDoor:
    def __init__(
        self, *, settings: Settings, routes: Routes, sockets: WebSocketDoor, limiter: Limiter
    ) -> None:
        self.proxies = Proxies(settings.proxies)
        self._origins = [origin.lower().rstrip("/") for origin in settings.origins]
        self._patience = settings.limits.hello_seconds
        self._routes = routes
        self._sockets = sockets
        self._limiter = limiter

    async def converse(self, connection: Connection, address: Address, refusal: Refused | None) -> None:
        http = h11.Connection(h11.SERVER, max_incomplete_event_size=16384)
        received = None
        try:
            while received := await _next_request(connection, http):
                request = self._read(received, connection, address)
                if (request.method, request.path) == ("GET", "/ws") and self._may_connect(request):
                    await self._upgrade(connection, http, received, request.address, refusal, address)
                    return
                response = responses.too_busy(str(refusal)) if refusal else await self._answer(request)
                await self._send(connection, http, received, response)
                if http.our_state is not h11.DONE or http.their_state is not h11.DONE:
                    break
                http.start_next_cycle()
                received = None
        except (h11.RemoteProtocolError, RemoteProtocolError, ValueError) as error:
            if http.our_state in (h11.IDLE, h11.SEND_RESPONSE):
                await self._send(connection, http, received, _malformed(error))
        await connection.say_goodbye()

    def _read(self, received: h11.Request, connection: Connection, address: Address) -> Request:
        values: dict[str, list[str]] = {}
        for name, value in received.headers:
            values.setdefault(name.decode(), []).append(value.decode("latin-1"))
        headers = {name: ", ".join(each) for name, each in values.items()}
        if "x-forwarded-for" in headers:
            visitor = self.proxies.visitor(connection.peer_host, headers["x-forwarded-for"])
            address = address if visitor is None else self._limiter.address(visitor)
        target = urlsplit(received.target.decode("latin-1"))
        return Request(received.method.decode(), unquote(target.path), target.query, headers, address)

    async def _answer(self, request: Request) -> Response:
        response = responses.as_asked(await self._routes.answer(request), request.headers)
        if response.status != 304:
            request.address.pages.spend(len(response.body) // _BYTES_A_PAGE)
        return response

    async def _send(
        self, connection: Connection, http: h11.Connection, received: h11.Request | None, response: Response
    ) -> None:
        with_body = received is None or received.method != b"HEAD"
        await responses.send(connection, http, response, with_body=with_body, patience=self._patience)

    def _may_connect(self, request: Request) -> bool:
        """Another site's page may not use its visitor's browser to reach us. Programs send no Origin."""
        origin = request.headers.get("origin", "").lower()
        own = urlsplit(origin).netloc == request.headers.get("host", "?").lower()
        return not origin or own or origin in self._origins

    async def _upgrade(
        self,
        connection: Connection,
        http: h11.Connection,
        received: h11.Request,
        address: Address,
        refusal: Refused | None,
        peer: Address,
    ) -> None:
        websocket = WSConnection(ConnectionType.SERVER)
        websocket.initiate_upgrade_connection(list(received.headers), received.target)
        list(websocket.events())
        connection.send(websocket.send(AcceptConnection()))
        # From here on it is a client, and counts as one. A proxy that names no visitor stands for many.
        if address is not peer or not self.proxies.trusts(connection.peer_host):
            refusal = refusal or self._limiter.no_room_at(address)
        address.connections += 1
        try:
            await self._sockets.converse(connection, websocket, address, refusal, http.trailing_data[0])
        finally:
            address.connections -= 1


async def _next_request(connection: Connection, http: h11.Connection) -> h11.Request | None:
    request = None
    while True:
        event = http.next_event()
        if event is h11.NEED_DATA:
            http.receive_data(await connection.receive())
        elif isinstance(event, h11.Request):
            request = event
        else:
            # No page takes a body: a request that has one is answered, and its connection closed.
            return request


def _malformed(error: Exception) -> Response:
    closing = ("Connection", "close")
    if isinstance(error, RemoteProtocolError) and isinstance(hint := error.event_hint, RejectConnection):
        # For a wrong version of WebSocket, these name the right one.
        headers = [(name.decode(), value.decode()) for name, value in hint.headers]
        return plain(hint.status_code, "This is the way to a WebSocket, version 13.", (*headers, closing))
    return plain(
        error.error_status_hint if isinstance(error, h11.RemoteProtocolError) else 400, "", (closing,)
    )
