"""The table during a game: how it is drawn, and what each key means.

Read `table_layout.py` first. It shares the window out between `seats`, `felt_view`, `hand` and
`prompts`. The keys are in `hand_keys.py`.
"""
