"""The first screen, and the pages that it leads to without opening a table."""

from p2pdoubt.terminal.screen.pages.home.first_screen import Home

__all__ = ["Home"]
