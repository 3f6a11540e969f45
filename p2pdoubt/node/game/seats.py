"""The seats that one laptop runs: its person's, and its bots'. One seed gives all their keys."""

from p2pdoubt.node.effects import Credentials
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.roster import Roster


def bot_signer(identity_seed: bytes, nonce: bytes) -> Signer:
    return Signer(draw.derived(identity_seed, b"bot", nonce)(32))


def own_seats(roster: Roster, mine: Credentials, entropy: Entropy) -> dict[int, Secrets]:
    person, seats = Signer(mine.identity_seed), {}
    for seat in roster.seats_on(person.key):
        chair = roster.chairs[seat]
        signer = bot_signer(mine.identity_seed, chair.nonce) if chair.level else person
        seats[seat] = Secrets(seat, signer, mine.card_seed, entropy)
    return seats
