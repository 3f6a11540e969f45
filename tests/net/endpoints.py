"""Real endpoints on the loopback interface, in the test's own process."""

import asyncio
import secrets

from p2pdoubt.net.endpoint import Endpoint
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
