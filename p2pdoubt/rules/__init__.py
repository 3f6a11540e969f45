"""The card game with no secrets: cards, house rules, and the Game on public facts.

No I/O and no clock. Imports nothing of ours.
"""
