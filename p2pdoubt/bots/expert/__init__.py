"""The expert: it follows the cards, sums up each option in numbers, and a trained network chooses.

The weights fit these numbers exactly. After a change to any of them, train again.
"""
