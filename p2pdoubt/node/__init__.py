"""One laptop at a table, with the seats of its own player, its phones and its bots.

Read `participant.py` first: it is the whole stay, from one lobby to the next. It faces two ways:
`reception.py` deals with the people at this laptop, and `peers.py` with the other laptops. Between
them are `lobby/`, which gathers a game, `game/`, which plays it, `removal/`, which goes on without
the absent, and `talk/`, which carries all that is no part of the game.

The node is the program that does this. `node.py` runs it a step at a time, and `switchboard.py`
keeps its heartbeats apart, so that a long proof silences nobody. Nothing here has a thread, a
socket, a file or a clock, so the simulator runs the same code.

Imports `rules`, `api`, `protocol` and `bots`.
"""
