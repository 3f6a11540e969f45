"""One game as a laptop plays it.

Read `live_game.py` first, which feeds the ledger and signs. `decisions.py` holds what a player has
chosen until it can be sent, `narrator.py` and `views.py` say what each seat is shown, and
`absences.py` deals with laptops that are away or late. `ending.py`, `openings.py` and `record.py`
take over after the last round.
"""
