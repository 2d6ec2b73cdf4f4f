"""The web port, seen from a program."""

import http.client
import json
import socket

import msgpack
from wsproto import ConnectionType, WSConnection, events


def get(server, path, headers=None, tls=None, method="GET"):
    if tls:
        connection = http.client.HTTPSConnection("localhost", server.web_port, context=tls, timeout=30)
    else:
        connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=30)
    connection.request(method, path, headers=headers or {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def metric(server, name):
    token = (server.data / "metrics-token").read_text().strip()
    lines = get(server, "/metrics", {"Authorization": f"Bearer {token}"}).body.decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(name + " "))


class WebSocket:
    """It never answers a ping."""

    def __init__(self, server, headers=None, tls=None):
        self.socket = socket.create_connection(("127.0.0.1", server.web_port), 30)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.connection = WSConnection(ConnectionType.CLIENT)
        extra = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
        self.emit(events.Request(f"127.0.0.1:{server.web_port}", "/ws", extra_headers=extra))
        self.opening = self.next_event()
        self.view, self.events = {}, []

    def emit(self, event):
        self.socket.sendall(self.connection.send(event))

    def next_event(self):
        while (event := next(self.connection.events(), None)) is None:
            self.connection.receive_data(self.socket.recv(65536) or None)
        return event

    def read(self):
        pieces = []
        while not pieces or not pieces[-1].message_finished:
            if not isinstance(event := self.next_event(), events.Ping):
                pieces.append(event)
        self.binary = isinstance(pieces[0], events.BytesMessage)
        if self.binary:
            return msgpack.unpackb(b"".join(piece.data for piece in pieces))
        return json.loads("".join(piece.data for piece in pieces))

    def ask(self, kind, /, binary=False, **fields):
        message = {"type": kind, "id": 1, **fields}
        self.emit(events.Message(msgpack.packb(message) if binary else json.dumps(message)))
        return self.reply()

    def reply(self):
        while "id" not in (message := self.read()):
            if message["type"] == "update":
                merged = self.view | message["view"]
                self.view = {key: value for key, value in merged.items() if value is not None}
                self.events += message["events"]
        return message
