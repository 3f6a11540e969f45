"""The three ways to a table: host it, join it, or resume a seat at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.api.views import Customs
from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.node.lobby.hosting import Succession
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.house import HouseRules

AddressBook = Mapping[bytes, Sequence[Address]]


@dataclass(frozen=True)
class Arrival:
    """To join takes `contacts`, whose first board is believed. To resume takes `history` too."""

    credentials: Credentials
    role: Role
    contacts: AddressBook = field(default_factory=dict)
    history: Sequence[JournalEntry] = ()
    start: Succession | None = None
    customs: Customs = field(default_factory=Customs)  # a host's

    @classmethod
    def hosting(cls, mine: Credentials, role: Role, options: TableOptions) -> Self:
        rules, bots = options.rules or HouseRules(), (options.level,) * options.bots
        plan = Roster(mine.table_id, 1, mine.table, options.private, rules, ())
        heirs = (Signer(mine.identity_seed).key,)
        start = Succession(plan, heirs, (), options.seats, bots)
        return cls(mine, role, start=start, customs=Customs(first_to=options.first_to))
