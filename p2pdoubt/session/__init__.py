"""One player's whole stay at a table: what they see, are asked and may do.

Imports `rules` and `api`.
"""
