"""Mental poker: how laptops that trust nobody deal, play and prove a game of cards.

Read `poker/doubt.py` first, which follows one doubt. `crypto` has the proofs, `wire` the signed
messages, `ledger` the order of the rounds, and `poker` what each round says.

Imports `rules` and `api`.
"""
