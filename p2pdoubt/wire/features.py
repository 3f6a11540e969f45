"""What a laptop may know beyond version 1 of the protocol. A release only ever adds to these."""

TALK = "talk"
RESIGN = "resign"

KNOWN = frozenset({TALK, RESIGN})
