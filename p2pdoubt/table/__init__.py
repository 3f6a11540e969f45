"""One laptop's stay at a table: the lobby, the match, who is here, removal and the ending.

No I/O and no clock. Imports `rules`, `crypto`, `api`, `wire`, `ledger` and `poker`.
"""
