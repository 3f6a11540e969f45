"""What any page needs: a canvas, widgets, colours, and the terminal behind them."""
