"""The list of tables nearby. mDNS goes on naming dead tables, so only those that answer count."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from p2pdoubt.api import clock
from p2pdoubt.api.ports import Listing, Problem
from p2pdoubt.net import addresses, diagnosis
from p2pdoubt.net.advert import KEY_PREFIX_SIZE, MAX_DIAL_BACKS, Advert
from p2pdoubt.net.diagnosis import FailedDial
from p2pdoubt.net.endpoint import Endpoint, TableInfo
from p2pdoubt.net.link import Link, LinkError, OtherVersion
from p2pdoubt.net.tasks import wait
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address, spelled
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name, folded, tables_meant

SEARCH_S = 10.0
_ASK_EVERY_S = 1.0
_SILENT_AFTER_S = 3.0
_HOST_FIRST_S = 0.4
_DIAL_BACK_AFTER_S = 1.0
_DIAL_EVERY_S = 1.5
_RIVALS_ANSWER_S = 0.4
_MOST_REFUSALS = 4
_ASK = codec.pack(["ask"])


@dataclass(frozen=True)
class Contact:
    """A laptop that answers for its table."""

    link: Link
    info: TableInfo
    answered_at: float

    @property
    def address(self) -> Address:
        return self.link.host, self.info.port

    def listing(self, ident: str) -> Listing:
        info = self.info
        where = spelled(self.address)
        return Listing(ident, info.name, where, info.players, info.started, info.private)


class Finder:
    """Keeps `listings` fresh, by dialling each table that is announced and asking it again."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.listings: tuple[Listing, ...] = ()  # replaced whole, so any thread may read it
        self._unanswered: FailedDial | None = None  # to a table that is announced
        self._contacts: dict[bytes, Contact] = {}  # by the laptop's key
        self._unanswered_since: dict[bytes, float] = {}
        self._keep: bytes | None = None  # the laptop at a typed address, whose link must stay
        self._asked_at = 0.0
        self._wake = endpoint.changed
        endpoint.mesh.handler = self
        endpoint.discovery.searching = True
        self._task = endpoint.tasks.spawn(self._run())

    def stop(self, contact: Contact) -> None:
        """Stops looking, and keeps only the link to the chosen table."""
        self._task.cancel()
        for link in self.endpoint.mesh.links.values():
            if link.key != contact.link.key:
                link.abort()

    async def find(self, target: Listing | str | None) -> Contact:
        """Waits for the table that is meant: a listing, a name, an address, or the only one.

        It raises Problem, with advice, if no table fits or several do.
        """
        self.endpoint.discovery.hurry()
        try:
            address = addresses.parse_address(target) if isinstance(target, str) else None
        except ValueError as error:
            raise Problem(str(error)) from None
        if address:
            return await self._at(address)
        return await self._listed(target)

    def hints(self) -> tuple[str, ...]:
        """What to try when no table shows. Any thread may ask."""
        return diagnosis.hints(self.endpoint.mesh.interface, self._unanswered)

    def link_up(self, link: Link) -> None:
        link.send(_ASK)

    def link_down(self, link: Link) -> None:
        self._contacts.pop(link.key, None)
        self._list()

    async def frame(self, link: Link, frame: Sequence[Any]) -> None:
        if frame[0] == "info":
            self._contacts[link.key] = Contact(link, TableInfo.read(frame), clock.now())
            self._list()

    async def _run(self) -> None:
        while True:
            now = clock.now()
            chosen = self._tables()
            if now >= self._asked_at + _ASK_EVERY_S:
                self._asked_at = now
                for key, link in self.endpoint.mesh.links.items():
                    spare = key in self._contacts and self._contacts[key] not in chosen.values()
                    if spare and key != self._keep:
                        link.abort()
                    else:
                        link.send(_ASK)
            self._dial_the_silent(set(chosen), now)
            self._list()
            await wait(self._wake, 0.25)

    def _dial_the_silent(self, answering: set[str], now: float) -> None:
        endpoint = self.endpoint
        live = self._live_contacts()
        silent = [
            advert
            for advert in endpoint.discovery.adverts.values()
            if advert.key not in live
            and advert.table_id
            and (advert.hosting or advert.table_id.hex() not in answering)
        ]
        since = {advert.key: self._unanswered_since.get(advert.key, now) for advert in silent}
        self._unanswered_since = since
        # There may be too many to dial at once, so crowded addresses go last and the newest first.
        crowds = endpoint.discovery.adverts_by_host()
        silent.sort(key=lambda advert: (crowds[advert.host], -since[advert.key]))
        for advert in silent:
            if advert.hosting or now >= since[advert.key] + _HOST_FIRST_S:
                endpoint.dial(advert.key, every_s=_DIAL_EVERY_S)
        failures = (endpoint.failures.get(advert.key) for advert in silent)
        self._unanswered = next((dial for dial in failures if dial and dial.unanswered), None)
        self._ask_for_dial_backs(
            [advert.key for advert in silent if now >= since[advert.key] + _DIAL_BACK_AFTER_S]
        )

    def _ask_for_dial_backs(self, unreachable: list[bytes]) -> None:
        """A laptop behind a firewall takes no calls, but can dial me if my record asks it to."""
        endpoint = self.endpoint
        prefixes = [key[:KEY_PREFIX_SIZE] for key in unreachable if not endpoint.other_version(key)]
        advert = None
        if prefixes:
            advert = Advert(endpoint.signer.key, dial_backs=tuple(prefixes[:MAX_DIAL_BACKS]))
        endpoint.discovery.advertise(advert)

    def _live_contacts(self) -> dict[bytes, Contact]:
        since = clock.now() - _SILENT_AFTER_S
        return {key: each for key, each in self._contacts.items() if each.answered_at > since}

    def _tables(self) -> dict[str, Contact]:
        """The laptop to ask about each table, by the ident of the table's listing.

        Anyone can claim a table's id. So a host is preferred, and a rival host is listed apart.
        """
        adverts = self.endpoint.discovery.adverts.values()
        hosts = {advert.key for advert in adverts if advert.hosting}
        contacts = self._live_contacts()
        tables: dict[str, Contact] = {}
        for key in sorted(contacts, key=lambda key: key not in hosts):
            ident = contacts[key].info.table_id.hex()
            if ident not in tables:
                tables[ident] = contacts[key]
            elif key in hosts:
                tables[ident + key.hex()] = contacts[key]
        return tables

    def _list(self) -> None:
        found = {ident: contact.listing(ident) for ident, contact in self._tables().items()}
        for advert in self.endpoint.discovery.adverts.values():
            if advert.table_id and (mismatch := self.endpoint.other_version(advert.key)):
                ident = advert.table_id.hex()
                where = spelled(advert.addresses[0])
                found.setdefault(ident, Listing(ident, advert.table, where, 0, problem=mismatch))
        by_name = sorted(found.values(), key=lambda table: (folded(table.name), table.ident))
        self.listings = tuple(by_name)

    async def _at(self, address: Address) -> Contact:
        where = spelled(address)
        refusals = 0
        give_up_at = clock.now() + SEARCH_S
        while True:
            try:
                return await self._ask_at(address)
            except OtherVersion as mismatch:
                raise Problem(str(mismatch)) from None
            except LinkError as error:
                dial = FailedDial(address[0], error)
            await asyncio.sleep(0.5)
            # A host that takes no calls can still call back, if its record was heard.
            for contact in self._contacts.values():
                if contact.address == address:
                    return contact
            if not dial.unanswered:
                refusals += 1
            if refusals == _MOST_REFUSALS or clock.now() > give_up_at:
                hints = diagnosis.hints(self.endpoint.mesh.interface, dial)
                raise Problem(" ".join([f"No table at {where} ({dial.symptom}).", *hints]))

    async def _ask_at(self, address: Address) -> Contact:
        self._keep = (await self.endpoint.mesh.connect([address], None)).key
        give_up_at = clock.now() + _SILENT_AFTER_S
        while self._keep not in self._contacts:
            if clock.now() > give_up_at:
                raise ConnectionError("p2pdoubt runs there, but has no table open")
            await asyncio.sleep(0.02)
        return self._contacts[self._keep]

    async def _listed(self, target: Listing | str | None) -> Contact:
        def fitting() -> list[Listing]:
            if isinstance(target, Listing):
                return [table for table in self.listings if table.ident == target.ident]
            meant = tables_meant(name, [table.name for table in self.listings])
            found = [table for table in self.listings if target is None or table.name in meant]
            joinable = [table for table in found if not table.problem and not table.started]
            return joinable or found

        name = clean_name(target, TABLE_NAME_LIMIT) if isinstance(target, str) else ""
        give_up_at = clock.now() + SEARCH_S
        while clock.now() < give_up_at:
            if fitting() and not isinstance(target, Listing):
                await asyncio.sleep(_RIVALS_ANSWER_S)
            found = fitting()
            if len(found) > 1:
                choices = ", ".join(f"{table.name} at {table.address}" for table in found[:4])
                cure = "an address" if name else "a name or an address"
                raise Problem(f"Several tables fit ({choices}): give {cure}.")
            if found and found[0].problem:
                raise Problem(found[0].problem)
            if found and (contact := self._tables().get(found[0].ident)):
                return contact
            await asyncio.sleep(0.02)
        if isinstance(target, Listing):
            raise Problem("That table no longer answers: choose another, or open your own.")
        nearby = ", ".join(table.name for table in self.listings[:4])
        what = f'No table called "{name}" was found' if name else "No table was found"
        what += f" (nearby: {nearby}): check the name." if nearby else "."
        raise Problem(" ".join([what, *self.hints()]))
