"""The bytes that laptops exchange: the codec, signed messages, the roster, lobby notices.

No I/O and no clock. Imports `rules`, `crypto` and `api`.
"""
