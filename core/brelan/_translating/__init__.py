"""`brelan translate`: making a language pack, and keeping it up to date.

parts.py       what can be translated here: the core, the clients and each plugin
sentences.py   finding the sentences in their Python and JavaScript
pack.py        writing a pack's files, without losing a translation
"""
