"""Pure functions from what a session knows to the parts of its state."""
