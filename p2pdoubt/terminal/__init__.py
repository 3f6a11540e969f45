"""The two front ends that run in a terminal.

`screen` is the full-screen table, and `plain` is the same game as appended lines. Neither decides
anything: each turns what is typed into the session's intents, and shows the session's state. Read
`table_session.py` first, which joins either of them to a table, and then `screen/__init__.py` or
`plain/__init__.py`.

Imports `rules`, `api` and `session`.
"""
