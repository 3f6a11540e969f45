"""The laptop's half of the sealed link, which hides all that passes between it and a page.

A page on plain http has no TLS, so each connection begins with an exchange of fresh X25519 keys,
and every later message is a NaCl box. A box's nonce is its lane and its number in that lane.
Neither is sent, so a box opens only in its own place: one that is changed, repeated, moved or
reflected does not. `page/sealing.js` is the other half.
"""

import secrets
from collections import Counter
from enum import IntEnum

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from p2pdoubt.web.messages import Refusal

_ID_BYTES = 12


class Lane(IntEnum):
    """A kind of message on a link. Each kind is numbered by itself."""

    REQUESTS = 0
    REPLIES = 1
    EVENTS = 2


class SealedLink:
    """The encryption between this laptop and one page. A bad key from the page raises Refusal."""

    def __init__(self, their_key: bytes) -> None:
        secret = PrivateKey.generate()
        try:
            self._box = Box(secret, PublicKey(their_key))
        except CryptoError:
            raise Refusal(400, "That request has no proper key.") from None
        self.id = secrets.token_urlsafe(_ID_BYTES)
        self.public_key = bytes(secret.public_key)
        self._counts: Counter[Lane] = Counter()

    def seal(self, lane: Lane, message: bytes) -> bytes:
        sealed = self._box.encrypt(message, nonce(lane, self._counts[lane])).ciphertext
        self._counts[lane] += 1
        return sealed

    def open(self, lane: Lane, sealed: bytes) -> bytes:
        """Decrypts the lane's next message, or raises Refusal.

        After a refusal the link still expects the same message, so junk cannot end it.
        """
        try:
            message = self._box.decrypt(sealed, nonce(lane, self._counts[lane]))
        except CryptoError:
            raise Refusal(400, "That message was changed, repeated or out of order.") from None
        self._counts[lane] += 1
        return message


def nonce(lane: Lane, number: int) -> bytes:
    return bytes([lane]) + number.to_bytes(Box.NONCE_SIZE - 1, "big")
