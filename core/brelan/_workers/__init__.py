"""Other processes, for whatever is too slow or too risky for the server's own.

pool.py       starts them, gives them calls, and replaces those that fail
child.py      the program that each of them runs
work.py       the calls: a bot's thinking, a game's job, reading a rule file
replay_work.py, plugin_work.py    those of replays, and of server plugins
scanner.py    looks through the installed packs, in a process of its own
"""
