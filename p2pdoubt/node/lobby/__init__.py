"""Gathering a game: who hosts, who sits where, and when the cards are dealt."""
