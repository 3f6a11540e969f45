"""The parts of the page that `table_page` opens: which one shows, and what may cover it.

Read `parts.py` first.
"""
