"""The first screen, and the pages that it leads to without opening a table.

Read `first_screen.py` first.
"""
