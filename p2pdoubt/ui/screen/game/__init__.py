"""The table during a game: its parts, their layout, and its keys."""
