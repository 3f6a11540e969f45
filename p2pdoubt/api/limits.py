"""The limits on what a player may ask. They stand apart so that `--help` need load no more."""

LONGEST_SAYING = 100  # characters
MOST_FIRST_TO = 20  # the most wins that a match may ask for
# This is well under the 20 s of grace after which a laptop may call a seat stalled.
MOST_EXTRA_DOUBT_S = 15.0
