"""The home folder: settings, journals, game records, and the league's summaries of those.

Imports `rules`, `crypto`, `api`, `wire` and `table`.
"""
