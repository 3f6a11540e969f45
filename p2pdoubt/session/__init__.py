"""One player's whole stay at a table: what they see, are asked and may do.

    key or tap -> Intent -> Session -> Command -> the table
    cells, lines or a page <- State <- Session <- Update <-'

The screen, plain mode and the page all draw the same `State`, and all send the same intents, so
what a player may do is decided here alone. Read `session` first, and then `intents` and `state`.
Throughout, "I" is the session's own player. Nothing here has a thread, a socket or a clock.

Imports `rules` and `api`.
"""
