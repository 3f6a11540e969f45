"""Playing from other programs: JSON lines and the arena.

Imports `rules`, `api` and `bots`.
"""
