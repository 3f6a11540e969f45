"""Mental poker: how laptops shuffle, deal and prove cards that nobody else may see.

No I/O and no clock. Imports `rules`, `crypto`, `api` and `wire`.
"""
