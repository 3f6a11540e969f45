"""Private. Whoever makes the moves: bots, and programs that speak JSON lines."""
