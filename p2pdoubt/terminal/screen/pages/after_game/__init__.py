"""What shows between one game and the next: the results, the reel, and at last the podium."""

from p2pdoubt.terminal.screen.pages.after_game.panel import AfterGame

__all__ = ["AfterGame"]
