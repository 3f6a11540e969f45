"""One TLS 1.3 connection that carries msgpack frames, tied to the signing keys at its ends.

`ssl` cannot accept an unknown client certificate and has no key exporter. So the listener proves
its key by its certificate, and the dialler by signing both keys and the listener's nonce.
Certificate dates are never looked at, so a wrong clock is harmless.
"""

import asyncio
import contextlib
import datetime
import secrets
import socket
import ssl
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from p2pdoubt.api import clock
from p2pdoubt.protocol.crypto.signing import SIGNATURE_SIZE, Signer, is_signed_by, is_signing_key
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.codec import Malformed

# This version covers all that laptops say to each other. Only equal versions sit at one table.
VERSION = 3
ALPN = "p2pdoubt"
HOW_TO_UPGRADE = (
    "Get the newer game from whoever has it: run its single file, or install its wheel with"
    " `uv tool install --force FILE`."
)
HANDSHAKE_S = 6.0
_MAX_HELLO = 2048
_MAX_UNSENT = 4 * 1024 * 1024

# These are all the ways in which a connection ends or a peer misbehaves.
LinkError = (OSError, EOFError, Malformed)


class OtherVersion(Malformed):
    """The laptop that was dialled has another version. The text tells the player what to do.

    With `mine`, it is this laptop that is behind.
    """

    def __init__(self, cause: str, *, mine: bool) -> None:
        who = "you must upgrade" if mine else "its players must upgrade"
        super().__init__(f"{cause}: {who}. {HOW_TO_UPGRADE}")


class Outdated(Malformed):
    """The laptop at `host` has an earlier release."""

    def __init__(self, host: str) -> None:
        super().__init__("the other end must upgrade")
        self.host = host


class Link:
    """A connection to one laptop. `key` is that laptop's, once the handshake has shown it."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, dialled: bool
    ) -> None:
        self.key = b""
        self.dialled = dialled
        peer_address = writer.get_extra_info("peername")
        self.host: str = peer_address[0] if peer_address else ""
        self.opened_at = clock.now()
        self.heard_at = self.opened_at
        self.last_size = 0
        self._reader = reader
        self._writer = writer

    def send(self, frame: bytes) -> None:
        transport = self._writer.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > _MAX_UNSENT:
            self.abort()
        else:
            self._writer.write(len(frame).to_bytes(4, "big") + frame)

    async def receive(self, limit: int = codec.MAX_FRAME) -> Sequence[Any]:
        self.last_size = int.from_bytes(await self._reader.readexactly(4), "big")
        if self.last_size > limit:
            raise Malformed("a frame is too long")
        frame = codec.items(codec.unpack(await self._reader.readexactly(self.last_size)))
        codec.text(frame[0] if frame else None)  # raises unless the frame starts with its kind
        self.heard_at = clock.now()
        return frame

    def abort(self) -> None:
        # A polite close can wait half a minute for a silent peer.
        self._writer.transport.abort()

    def certified_key(self) -> bytes:
        try:
            certificate = self._writer.get_extra_info("ssl_object").getpeercert(True)
            key = x509.load_der_x509_certificate(certificate).public_key()
        except (ValueError, TypeError, AttributeError, UnsupportedAlgorithm, x509.InvalidVersion):
            raise Malformed("not a certificate") from None
        if not isinstance(key, Ed25519PublicKey) or not is_signing_key(key.public_bytes_raw()):
            raise Malformed("not a seat's certificate")
        return key.public_bytes_raw()


def listening_context(signer: Signer) -> ssl.SSLContext:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2pdoubt")])
    born = datetime.datetime(2020, 1, 1)
    ends = datetime.datetime(2120, 1, 1)
    builder = x509.CertificateBuilder(name, name, signer.private_key.public_key(), 1, born, ends)
    password = secrets.token_hex(32).encode()
    pem = serialization.Encoding.PEM
    key = signer.private_key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.set_alpn_protocols([ALPN])
    context.num_tickets = 0
    # ssl loads keys only from a path. The password never leaves memory.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "seat.pem")
        path.write_bytes(key + builder.sign(signer.private_key, None).public_bytes(pem))
        context.load_cert_chain(path, password=password)
    return context


@cache
def _dialling_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.set_alpn_protocols([ALPN])
    # There is no authority to ask: `dial` compares the key itself.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def accept(connection: socket.socket, context: ssl.SSLContext, own_key: bytes) -> Link:
    """The listener's half of the handshake. It gives a link whose dialler has proved its key."""
    loop = asyncio.get_running_loop()
    reader = asyncio.StreamReader()
    async with asyncio.timeout(HANDSHAKE_S):
        transport, protocol = await loop.connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(reader), connection, ssl=context
        )
        link = Link(reader, asyncio.StreamWriter(transport, protocol, reader, loop), dialled=False)
        try:
            nonce = secrets.token_bytes(32)
            link.send(codec.pack(["hello", VERSION, nonce]))
            # An earlier release reads the version and hangs up, so only its ALPN name shows it.
            tls = transport.get_extra_info("ssl_object")
            if tls is not None and tls.selected_alpn_protocol() != ALPN:
                with contextlib.suppress(*LinkError):
                    await link.receive(_MAX_HELLO)
                raise Outdated(link.host)
            key, signature = await _read_hello(link, 2)
            link.key = codec.blob(key, 32)
            signed = codec.blob(signature, SIGNATURE_SIZE) + own_key + link.key + nonce
            if link.key == own_key or not is_signed_by(link.key, "link", signed):
                raise Malformed("the dialler did not prove its key")
        except BaseException:
            link.abort()
            raise
    return link


async def dial(address: Address, expected: bytes | None, source: str | None) -> tuple[Link, bytes]:
    """The first part of the dialler's handshake. It gives the link and the listener's nonce.

    Several addresses may be raced this far. `introduce` then completes the winner alone.
    """
    async with asyncio.timeout(HANDSHAKE_S):
        reader, writer = await asyncio.open_connection(
            *address, ssl=_dialling_context(), local_addr=(source, 0) if source else None
        )
        link = Link(reader, writer, dialled=True)
        try:
            link.key = link.certified_key()
            if expected not in (None, link.key):
                raise Malformed("someone else answers there")
            (nonce,) = await _read_hello(link, 1)
            return link, codec.blob(nonce, 32)
        except BaseException:
            link.abort()
            raise


def introduce(link: Link, nonce: bytes, signer: Signer) -> None:
    """Completes a dialled link, by proving my key to the listener."""
    signature = signer.sign("link", link.key + signer.key + nonce)[:SIGNATURE_SIZE]
    link.send(codec.pack(["hello", VERSION, signer.key, signature]))


async def _read_hello(link: Link, fields: int) -> Sequence[Any]:
    frame = await link.receive(_MAX_HELLO)
    # Every version starts with these two fields, so that a mismatch can be explained.
    kind, version = codec.fields(frame[:2], 2)
    if kind != "hello":
        raise Malformed("not a greeting")
    if codec.number(version) != VERSION:
        cause = f"That table has {'a newer' if version > VERSION else 'an older'} p2pdoubt"
        raise OtherVersion(cause, mine=version > VERSION)
    return codec.fields(frame[2:], fields)
