"""Which rounds are final, with no leader, and how they are delivered. It knows no cards.

No I/O and no clock. Imports `crypto` and `wire`.
"""
