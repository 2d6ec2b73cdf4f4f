"""A client that knows the protocol's bytes and nothing else, so that tests see just what was sent."""

import socket

import msgpack


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4) + body


class Closed(Exception):
    pass


class Raw:
    def __init__(self, server, name="Ana", *, hello=True, tls=None, source=None, **greeting):
        self.socket = socket.create_connection(("127.0.0.1", server.port), 30, source and (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.messages, self.events, self.notices, self.view, self.seq = [], [], [], {}, 0
        self._buffer, self._id = b"", 0
        if hello:
            self.welcome = self.ok("hello", protocol=1, name=name, **greeting)

    def read(self):
        while len(self._buffer) < (end := 4 + int.from_bytes(self._buffer[:4].ljust(4, b"\0"))):
            try:
                chunk = self.socket.recv(65536)
            except ConnectionError:
                chunk = b""
            if not chunk:
                raise Closed
            self._buffer += chunk
        message, self._buffer = msgpack.unpackb(self._buffer[4:end]), self._buffer[end:]
        self.messages.append(message)
        if message["type"] == "update":
            merged = ({} if message.get("full") else self.view) | message["view"]
            self.view = {key: value for key, value in merged.items() if value is not None}
            self.events += message["events"]
            self.seq = message.get("seq", self.seq)
        elif message["type"] == "notice":
            self.notices.append(message)
        return message

    def send(self, kind, /, **fields):
        self._id += 1
        try:
            self.socket.sendall(frame({"type": kind, "id": self._id, **fields}))
        except ConnectionError:
            raise Closed from None
        return self._id

    def reply(self, request_id):
        while (message := self.read()).get("id") != request_id:
            pass
        return message

    def ask(self, kind, /, **fields):
        return self.reply(self.send(kind, **fields))

    def ok(self, kind, /, **fields):
        reply = self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return {key: value for key, value in reply.items() if key not in ("type", "id")}

    def refused(self, kind, /, **fields):
        reply = self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"], reply["message"]

    def insist(self, kind, /, **fields):
        """Ask until the answer is other than `unavailable`."""
        while (reply := self.ask(kind, **fields)).get("code") == "unavailable":
            pass
        assert reply["type"] == "ok", reply
        return reply

    def act(self, kind, /, **fields):
        return self.ok("act", action={"type": kind, **fields})

    def sync(self):
        self.ok("ping")
        return self.view

    def until(self, holds):
        while not holds():
            self.read()

    def seen(self, kind):
        self.sync()
        return [event for event in self.events if event["kind"] == kind]

    def until_closed(self):
        try:
            while True:
                self.read()
        except Closed:
            return self.messages

    def close(self):
        self.socket.close()


def seat_players(server, game, count, *, start=True, **create):
    """A new table and its players, each with a `token`. The first is the host, and `host` its credentials."""
    players = [Raw(server, name) for name in ("Ana", "Ben", "Cleo", "Dan", "Eva")[:count]]
    host = players[0].ok("create", game=game, **create)
    for player in players:
        player.token = player.ok("join", table=host["table"])["token"]
    if start:
        players[0].ok("start", **host)
    for player in players:
        player.sync()
    return host, players
