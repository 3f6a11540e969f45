"""The results of a game, and the podium of an evening. Read `layout.py` first."""
