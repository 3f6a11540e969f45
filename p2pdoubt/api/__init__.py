"""All that a screen, a bot or a program may touch: views, events, commands and ports.

A player sends a table `commands`. The table answers with updates, each of which holds a view and
perhaps one of the `events`. `ports` says how a table is found and opened. Read `views` first.
Throughout, "I" is the player who is given the view, or who sends the command.

Imports `rules`.
"""
