"""Between one game and the next: the results, opening my cards, the reel and the podium.

The reel replays a game's best moments, and each moment in it is a shot. Read `between_games` first.
"""
