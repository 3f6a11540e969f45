"""The table during a game: what is remembered of it, how it is drawn, and how cards are picked."""
