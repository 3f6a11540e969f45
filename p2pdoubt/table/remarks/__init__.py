"""What is said and shown at a table without being part of the game: talk, tells and pauses.

None of it enters the ledger, so it is never evidence, never journalled and never in a record.
"""
