"""The card game with no secrets: cards, house rules, and the Game on public facts.

Read `game.py` first. `house.py` holds the rules that a table may choose, and `options.py` says how
people choose them. `names.py` and `spelling.py` clean what people type.

No I/O and no clock. Imports nothing of ours.
"""
