"""Tests of whole laptops at a simulated table. Read `tests/sim/world.py` first."""
