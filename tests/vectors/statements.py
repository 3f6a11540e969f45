"""The statements of proofs.json, as our own objects."""

from p2pdoubt.protocol.crypto import claims, elgamal
from p2pdoubt.protocol.crypto.shuffle import Shuffle
from p2pdoubt.protocol.crypto.transcript import split


def cards_in(data):
    return elgamal.pair_up(split(data))


def claim_of(kind, statement):
    """`statement` is as in proofs.json, but with bytes in place of hex."""
    key, faces = statement["key"], statement.get("faces")
    cards, before, after = (cards_in(statement.get(n, b"")) for n in ("cards", "before", "after"))
    match kind:
        case "key":
            return claims.OwnsKey(key)
        case "shares":
            return claims.Shares(key, cards, split(statement["shares"]))
        case "show":
            return claims.Shows(key, cards, faces)
        case "lack":
            return claims.Lacks(key, cards, faces)
        case "hand-over":
            return claims.HandsOver(key, statement["to"], before, after)
        case "shuffle":
            return Shuffle(key, statement["commitment"], before, after)
        case "opening-shuffle":
            opening = [elgamal.turn_down(face, key) for face in faces]
            return Shuffle(key, statement["commitment"], opening, after, faces)
    raise ValueError(f"no proof is called {kind}")
