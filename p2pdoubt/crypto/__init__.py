"""Private. The group, the cards and their proofs. No I/O and no clock."""
