"""The mechanisms of Mao. `game.py` holds the state, and each other file is one thing done to it."""
