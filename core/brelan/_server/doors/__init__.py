"""The ways in.

admission.py     counts each connection, and turns away those that are too many
tcp.py           the protocol over TCP; websocket.py, over a WebSocket
http.py          the web port's conversation; proxies.py says who is behind a reverse proxy
routes.py        what is at each path: files.py, languages.py, plugin_pages.py, status.py, a QR code
responses.py     how an answer goes on the wire
"""
