"""The seats that one laptop runs: their secrets, and the people who are at them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.removal.policy import VotingMode
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.roster import Roster


@dataclass(frozen=True)
class LocalPeople:
    """Who is at this laptop for a game, which may change at any time."""

    roles: Mapping[int, Role] = field(default_factory=dict)  # of its people, by seat
    departed: Collection[int] = ()  # the seats of those who have left for good
    voting_mode: VotingMode = field(default_factory=VotingMode)
    has_watchers: bool = False
    practice: bool = False
    show_hands: bool = False  # the host's setting, which bots with no person here follow


def own_seats(roster: Roster, mine: Credentials, entropy: Entropy) -> dict[int, Secrets]:
    """The secrets of each seat on this laptop, which all come from one seed."""
    laptop = Signer(mine.identity_seed)
    seats = {}
    for seat in roster.seats_on(laptop.key):
        signer = laptop
        if roster.keys[seat] != laptop.key:  # a bot, in a roster from before version 3
            nonce = roster.chairs[seat].nonce
            signer = Signer(draw.derived(mine.identity_seed, b"bot", nonce)(32))
        seats[seat] = Secrets(seat, signer, mine.card_seed, entropy)
    return seats
