"""The command line, and the wiring that joins the other packages into a running game.

Imports any of them.
"""
