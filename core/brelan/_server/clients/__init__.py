"""Connected clients, and their requests.

dispatcher.py         from a message to its handler, and to exactly one reply
client.py             one client, whatever it is connected by
lobby_requests.py     the handlers that need no table; opening_requests.py opens one
player_requests.py    those of players and spectators; entry.py finds the seat that a `join` opens
host_requests.py      those of a table's host; rule_requests.py has the ones about rules
passwords.py          who may come in
replay.py             a finished game, page by page; result_requests.py lists the past ones
finder.py             the table that a request names, if its sender may have it
relay.py              reaching a table that another server holds
"""
