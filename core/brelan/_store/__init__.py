"""Where tables are kept.

store.py     what every store does for tables; results.py, for what outlives them
sqlite/      the default, for one server
valkey/      Valkey or Redis, which several servers share
outage.py    tells the log of a store that fails
"""
