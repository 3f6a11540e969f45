"""Gathering a game: who hosts, who sits where, and when the cards are dealt.

Read `lobby.py` first, which every laptop runs, and then `boards.py`, which says whose board counts.
Only the laptop that hosts runs `hosting.py`, with `seating.py` and `attendance.py`. `plan.py`
carries the table from one game, or one host, to the next.
"""
