"""What any page needs: a canvas, widgets, colours, and the terminal behind them.

Read `canvas.py` first, which is what a page draws on, and then `navigator.py`, which says what a
page is. Only `app`, `keyboard` and `surface` know prompt_toolkit.
"""
