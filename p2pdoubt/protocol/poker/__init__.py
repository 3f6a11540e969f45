"""Mental poker: how laptops shuffle, deal and prove cards that nobody else may see.

Read `doubt.py` first. A game is a sequence of rounds, each a class in `deal.py`, `play.py` or
`doubt.py`; `round.py` says what a round is. They work on the public `PokerState`, and a seat makes
its messages from its own `keys.py`. Outside, `Referee` judges any seat's message and `Secrets`
writes one's own. docs/how-it-works.md tells the idea.

No I/O and no clock. Imports `rules`, `crypto`, `api` and `wire`.
"""
