"""The two front ends in a terminal, `screen` and `plain`: keys to intents, and state to cells.

Imports `rules`, `api` and `session`.
"""
