"""What a session remembers and decides during one game."""
