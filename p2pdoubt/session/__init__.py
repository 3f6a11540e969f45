"""One player's whole stay at a table: what they see, are asked and may do.

    key or tap -> Intent -> Session -> Command -> the table
    cells, lines or a page <- State <- Session <- Update <-'

Start with `session`, `intents` and `state`. Nothing here has a thread, a socket or a clock.

Imports `rules` and `api`.
"""
