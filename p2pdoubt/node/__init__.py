"""One laptop at a table, with the seats of its own player, its phones and its bots.

Read `participant.py` first: it is the whole stay, from one lobby to the next. `node` runs it a step
at a time, and `switchboard` keeps its heartbeats apart, so that a long proof silences nobody.
Nothing here has a thread, a socket, a file or a clock, so the simulator runs the same code.

Imports `rules`, `api`, `protocol` and `bots`.
"""
