"""The bytes that laptops exchange, and the strict readers that turn them into values.

Read `messages.py` first, for the signed messages of a game. `roster.py` says who plays,
`notices.py` is the lobby, and `remarks.py` is table talk. All are packed by `codec.py`.

No I/O and no clock. Imports `rules`, `crypto` and `api`.
"""
