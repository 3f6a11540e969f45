"""Which rounds are final, with no leader, and how they are delivered. It knows no cards.

Read `ledger.py` first: it opens with the idea. It stands on `tree.py` and `votes.py`, whose parts
are in `chain.py`. `gossip.py` carries a ledger's messages to the other laptops.

No I/O and no clock. Imports `crypto` and `wire`.
"""
