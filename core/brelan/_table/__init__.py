"""A table as a state machine. Nothing here does I/O, reads a clock or draws on global randomness.

commands.py, seating.py, hosting.py    what can happen to a table
sitting.py                             all of its state, and how that is saved
table.py                               the part of it that a game is handed
croupier.py                            the one `step`: check, apply, show, record, or roll back
views.py, history.py                   who has been shown what
"""
