"""Running the server plugins, each hook in a worker and under a time limit.

loading.py     finding them at the start, and checking their settings
progress.py    what the store keeps for one
feed.py        telling one of each finished game
answers.py     asking them who may come in, and for their pages
"""
