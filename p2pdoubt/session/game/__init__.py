"""What a session remembers and decides during one game.

Read `current` first, which holds the rest together, and then `controls`, which sends my moves.
"""
