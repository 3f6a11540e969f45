"""One node, as the real program and the simulator both run it. No thread, socket or file.

`arrival` says how it comes to its table, `switchboard` takes its links' frames and keeps its
heartbeats, and `node` does its work. They are apart so that a long proof silences nobody.

Imports `rules`, `crypto`, `api`, `wire`, `ledger`, `table` and `bots`.
"""
