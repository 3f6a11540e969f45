"""Ed25519 signatures, each over a domain tag and exact bytes."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from p2pdoubt.protocol.crypto.group import BadProof, decode_point

SIGNATURE_SIZE = 64


class Signer:
    """One private key. What it signs for one domain is worthless in any other."""

    def __init__(self, seed: bytes) -> None:
        self.private_key = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self.private_key.public_key().public_bytes_raw()

    def sign(self, domain: str, payload: bytes) -> bytes:
        """The signature followed by the payload."""
        return self.private_key.sign(_tagged(domain, payload)) + payload


def payload_of(signed: bytes) -> bytes:
    return signed[SIGNATURE_SIZE:]


@lru_cache(maxsize=128)  # the nodes of one process are sent the same bytes
def is_signed_by(key: bytes, domain: str, signed: bytes) -> bool:
    try:
        _public_key(key).verify(signed[:SIGNATURE_SIZE], _tagged(domain, payload_of(signed)))
    except (BadProof, InvalidSignature):
        return False
    return True


def is_signing_key(key: bytes) -> bool:
    try:
        _public_key(key)
    except BadProof:
        return False
    return True


@lru_cache(maxsize=64)
def _public_key(key: bytes) -> Ed25519PublicKey:
    # Under a key of small order, anyone can make a signature that the library accepts.
    return Ed25519PublicKey.from_public_bytes(decode_point(key))


def _tagged(domain: str, payload: bytes) -> bytes:
    return b"p2pdoubt/1/" + domain.encode() + b"\0" + payload
