"""Real endpoints on the loopback interface, in the test's own process."""

import asyncio
import secrets

from p2pdoubt.net.advert import Advert
from p2pdoubt.net.endpoint import Endpoint, TableInfo
from tests.processes import PATIENCE_S


def with_endpoints(count, scenario):
    async def run():
        endpoints = [Endpoint(secrets.token_bytes(32), "127.0.0.1", 0) for _ in range(count)]
        try:
            async with asyncio.timeout(PATIENCE_S):
                await scenario(*endpoints)
        finally:
            await asyncio.gather(*(each.close() for each in endpoints))

    asyncio.run(run())


def place(endpoint):
    return "127.0.0.1", endpoint.mesh.port


async def eventually(condition):
    while not (found := condition()):
        await asyncio.sleep(0.01)
    return found


class Answers:
    """A laptop that says, asked or not, that it is at this table."""

    def __init__(self, laptop, name, hosting):
        table_id = name[:16].encode().ljust(16)
        self.info = TableInfo(table_id, 1, name, 1, False, False, laptop.mesh.port).pack()
        laptop.mesh.handler = self
        if hosting is not None:
            laptop.discovery.advertise(Advert(laptop.signer.key, table_id, name, hosting))

    def link_up(self, link):
        link.send(self.info)

    def link_down(self, link):
        pass

    async def frame(self, link, frame):
        link.send(self.info)
