"""The home folder: settings, journals, game records, and the league's summaries of those.

Imports `rules`, `api`, `protocol` and `node`.
"""
