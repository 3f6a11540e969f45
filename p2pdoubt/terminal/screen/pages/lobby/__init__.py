"""The lobby: its seats, and the menu of rules. Read `panel.py` first."""
