"""What a laptop may know beyond version 1 of the protocol. A release only ever adds to these."""

from p2pdoubt.rules.house import TWO_PLAYERS
from p2pdoubt.rules.options import OPTIONS

TALK = "talk"
RESIGN = "resign"

# Those that a roster may list, and that every laptop at its table must then know.
OF_RULES = frozenset({TWO_PLAYERS, *(option.feature for option in OPTIONS if option.feature)})
KNOWN = OF_RULES | {TALK, RESIGN}
