"""The simulator: the real protocol code on a virtual clock and network, decided by one seed.

Read `world.py` first, which `tests/node` builds on too. `games`, `rogues` and `evenings` run whole
laptops under faults. `ledgers` and `removals` run the votes alone, and so can try far more seeds.
"""
