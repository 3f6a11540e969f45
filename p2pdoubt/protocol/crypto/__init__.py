"""The group, the transcript, the two proofs, and signatures.

No I/O and no clock. Imports nothing of ours.
"""
