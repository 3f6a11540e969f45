"""The home folder: settings, journals, game records, and the league's summaries of those.

Read `writer.py` first, which stores what a node asks it to. A journal (`journal.py`) is secret, and
lets a laptop resume. A record (`records.py`) is public, and lets anyone check a game.

Imports `rules`, `api`, `protocol` and `node`.
"""
