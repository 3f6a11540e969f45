"""The game in sentences, the same on the screen and in plain mode."""
