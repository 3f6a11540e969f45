"""The expert's parts. `bot.py` puts them together."""
