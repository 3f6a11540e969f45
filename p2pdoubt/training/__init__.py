"""Trains the expert by play: `python -m p2pdoubt.training`. Needs the extra `train`.

Imports `rules`, `api`, `bots` and `programs`. Nothing in the game imports it.
"""
