"""Writes the rosters, boards and journals of earlier releases, which the game now only reads."""

from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.rules.house import USUAL
from p2pdoubt.store import old_journals

_LATER_RULES = ("ranks", "lead", "jokers", "hand_size", "tells")


def roster_fields(table_id, table, rules, chairs):
    """Each chair is a name, a key, a nonce, a laptop's key, a level and a count of wins."""
    held = [name for name in _LATER_RULES if getattr(rules, name) != getattr(USUAL, name)]
    written = {k: v for k, v in rules.as_dict().items() if k in held or k not in _LATER_RULES}
    features = [name.replace("_", "-") for name in held] + ["two-players"] * (len(chairs) == 2)
    fields = [table_id, 1, table, False, written, [list(chair) for chair in chairs]]
    return [2, *fields, sorted(features)] if features else [1, *fields]


def journal_of_a_started_game(credentials, hosts_credentials, roster):
    """As today's code reads it."""
    host = Signer(hosts_credentials.identity_seed)
    board = [host.key, 1, codec.pack(roster), "started", [host.key], [], [], None, None]
    entry = JournalEntry("board", host.sign("board", codec.pack(board)))
    return old_journals.upgraded(credentials, [entry])
