"""Between one game and the next: the results, opening my cards, the reel and the podium."""
