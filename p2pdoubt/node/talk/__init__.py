"""What is said and shown at a table without being part of the game: talk, tells, pauses, sleep.

None of it enters the ledger, so it is never evidence and never in a record. Read `remarks.py`
first, which gives each kind its meaning. `relay.py` carries them.
"""
