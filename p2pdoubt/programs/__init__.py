"""Lets other programs play the game, by reading and writing one JSON object a line.

Read `lines.py` first: it spells the events and moves of a game. `table_lines.py` adds those of a
real table. The lines are used in four ways:

- `json_player.py`: another program runs p2pdoubt with `--json`.
- `pilot.py`: p2pdoubt runs another program, which plays my seat at a real table.
- `arena.py`: p2pdoubt runs programs and built-in bots against each other, with no network.
- `engine.py`: p2pdoubt is itself such a program, and answers with a built-in bot.

Imports `rules`, `api` and `bots`.
"""
