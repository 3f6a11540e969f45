"""The expert follows the cards, sums up each option in numbers, and lets a network choose.

Read `bot.py` first. `memory.py` follows the game, `situation.py` and `features.py` make the
numbers, and `network.py` scores them. `adapting.py`, `last_round.py` and `restraint.py` correct
the scores or overrule them.

The weights fit these numbers exactly. After a change to any of them, train again.
"""
