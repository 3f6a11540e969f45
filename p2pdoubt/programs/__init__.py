"""Playing by JSON lines, which `lines` and `table_lines` spell.

A program may run p2pdoubt (`json_player`), be run by it (`arena`, `pilot`), or be it (`engine`).

Imports `rules`, `api` and `bots`.
"""
