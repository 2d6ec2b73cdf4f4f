"""The Trio server.

    tcp.py, web.py -> session.py -> room.py -> journal.py -> back to each session's wire

A session turns one client's requests into commands. A room wraps one table with its clock, its bots and its
audience. The hall finds rooms, opening them from the store or pointing to the server that has them.
"""
