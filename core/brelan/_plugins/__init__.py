"""Finding games and rules, and keeping the version of each pack that a table loaded.

library.py       the games, rules and presets that this process can load
game_class.py    what a class must be, to be loaded as a game
scan.py          looks through what pip has installed
packs.py         the frozen copies of rule packs
rule_files.py    a rule file, from its bytes to its text
"""
