"""One game as a laptop plays it. Read `match.py` first, which feeds the ledger and signs."""
