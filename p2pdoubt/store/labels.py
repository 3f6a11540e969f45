"""What a journal holds so that pages find their laptop, and their seats, after a crash."""

from dataclasses import astuple, dataclass
from typing import Self

from p2pdoubt.api.ports import PhoneKeys
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.protocol.wire import codec


@dataclass(frozen=True)
class DoorLabel:
    """Where phones reached this laptop, and with what code, so that it can open there again."""

    web_port: int
    code: str = ""
    screen_token: str = ""  # of the laptop's own big screen

    def entry(self) -> JournalEntry:
        return JournalEntry("door", codec.pack(astuple(self)), sync=True)

    @classmethod
    def read(cls, data: bytes) -> Self:
        web_port, code, screen_token = codec.fields(codec.unpack(data), 3)
        return cls(codec.number(web_port, 2**16), codec.text(code), codec.text(screen_token))


def pack_phone(keys: PhoneKeys) -> bytes:
    return codec.pack(astuple(keys))


def read_phone(label: bytes) -> PhoneKeys:
    token, words, knows_code, keeps_closed = codec.fields(codec.unpack(label), 4)
    seat_words = tuple(map(codec.text, codec.items(words)))
    return PhoneKeys(
        codec.text(token), seat_words, codec.flag(knows_code), codec.flag(keeps_closed)
    )
