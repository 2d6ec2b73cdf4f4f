"""The tables in this server's memory. Nothing here knows a request or a socket.

registry.py      which tables are in memory: the only place where one is added or removed
from_store.py    reading a table back from the store
mending.py       moving an audience to a table that was read again, and telling it of lost moves
live_table.py    one table with its audience
telling.py       each step's updates, in each viewer's wording
table_host.py    who runs it, and who does while its host is absent
stay.py          how long it stays in memory with nobody at it
table_time.py    its clock and its alarm; alarms.py wakes all the tables
slow_work.py     its bots' thinking and its game's jobs
journal_buffer.py  what it has yet to store; journal_bound.py says how much it may
committer.py     stores that, and only then lets its messages go
reruns.py        runs finished games again, for replays; old_results.py gives format 1's their results
expiry.py        deletes old tables; reloading.py follows edited packs
"""
