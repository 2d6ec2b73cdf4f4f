"""The Trio server. Each layer imports only those below it.

serve.py     the process: its ports, store and signals
app.py       makes every other object, and hands each what it needs
doors/       TCP, HTTP and WebSocket: from bytes to messages
clients/     a connected client, and what each of its requests does
plugins/     the server plugins' hooks, each run in a worker
tables/      the tables in memory: their steps, commits, time, bots and jobs
the rest     what all of those use: limits.py and meter.py, wording.py, tokens.py, metrics.py, tasks.py,
             loading.py
"""
