"""Pure functions from what a session knows to the parts of its state.

The session's `composer` calls them. Read `felt` first, which is the middle of the table.
"""
