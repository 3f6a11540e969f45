"""This package trains the expert by play: `python -m p2pdoubt.training`, with the extra `train`.

Read `course.py` first. In each round it draws tables (`tables.py`) for the present stage
(`stages.py`), plays them (`experience.py`), and learns from the games (`ppo.py`).

Imports `rules`, `api`, `bots` and `programs`. Nothing in the game imports it.
"""
