"""The three ways to a table: host it, join it, or resume at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from p2pdoubt.api.evening import Evening, EveningSettings
from p2pdoubt.api.people import Person
from p2pdoubt.api.ports import TableOptions
from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.node.lobby.plan import LobbyPlan
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.house import HouseRules

AddressBook = Mapping[bytes, Sequence[Address]]


@dataclass(frozen=True)
class Arrival:
    """All that a laptop brings to a table.

    To host takes a `plan`. To join takes `contacts`, whose first board is believed. To resume takes
    the journal's `history` too.
    """

    credentials: Credentials
    person: Person | None  # the laptop's own player, unless it gives a party or resumes
    role: Role  # how that player takes part
    contacts: AddressBook = field(default_factory=dict)
    history: Sequence[JournalEntry] = ()
    plan: LobbyPlan | None = None

    @classmethod
    def hosting(
        cls, mine: Credentials, person: Person | None, role: Role, options: TableOptions
    ) -> Self:
        key = Signer(mine.identity_seed).key
        roster = Roster(
            mine.table_id, 1, mine.table, options.private, options.rules or HouseRules(), ()
        )
        settings = EveningSettings(first_to=options.first_to, quick=options.quick)
        evening = Evening(settings=settings, party_laptop=b"" if person else key)
        bots = (options.level,) * options.bots
        plan = LobbyPlan(roster, (key,), evening, seats_wanted=options.seats, bots=bots)
        return cls(mine, person, role, plan=plan)
