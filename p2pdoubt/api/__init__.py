"""All that a screen, a bot or a program may touch: views, events, commands and ports.

Imports `rules`.
"""
