"""The mathematics of face-down cards: the group, the two proofs, and signatures.

Read `elgamal.py` first, for what a face-down card is. `claims.py` has what a seat can prove about
such cards, by the proof in `linear.py`. `shuffle.py` has the other proof. One-letter names are
those of docs/protocol.md.

No I/O and no clock. Imports nothing of ours.
"""
