"""`brelan check`: play a game at random, and watch for what would go wrong at a real table.

subjects.py              what a name or a path stands for
reading.py               the faults that show without playing
vetting.py               whether a server would take a rule file
plans.py, player.py      which tables are played, and the random moves at them
watched.py               a practice table that raises a `Fault`, with secrets.py, wording.py and stopwatch.py
replay.py, saving.py     the same moves again: as they were, through saves, and in another process
searching.py             whether a bot that searches would learn a secret
trial.py                 one table, from its first seat to its replay
shrink.py, script.py     a short run that repeats a fault, written out as Python
run.py                   all of that, in order
language.py              a language pack
server_plugin.py         a server plugin, which plays no game
"""
