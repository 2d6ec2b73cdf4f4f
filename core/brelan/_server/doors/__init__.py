"""The ways in.

admission.py     counts each connection, and turns away those that are too many
tcp.py           the protocol over TCP; websocket.py, over a WebSocket, with websocket_frames.py
http.py          the web port's conversation; proxies.py says who is behind a reverse proxy
routes.py        what is at each path: index.py, files.py, languages.py, plugin_pages.py, status.py, a QR code
editions.py      the names under which a browser may keep files for good
responses.py     how an answer goes on the wire
"""
