"""The seats that one laptop runs. One seed gives all their secrets."""

from p2pdoubt.node.effects import Credentials
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.roster import Roster


def own_seats(roster: Roster, mine: Credentials, entropy: Entropy) -> dict[int, Secrets]:
    laptop = Signer(mine.identity_seed)
    seats = {}
    for seat in roster.seats_on(laptop.key):
        signer = laptop
        if roster.keys[seat] != laptop.key:  # a bot, in a roster from before version 3
            nonce = roster.chairs[seat].nonce
            signer = Signer(draw.derived(mine.identity_seed, b"bot", nonce)(32))
        seats[seat] = Secrets(seat, signer, mine.card_seed, entropy)
    return seats
