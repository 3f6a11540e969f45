"""A fixture for folders whose simulated tables mostly deal from the same seed."""

import random
from functools import cache
from types import SimpleNamespace

import pytest

from p2pdoubt.protocol.crypto import batch, group


@cache
def _combine_once(terms, combine=group.combine):
    return combine(dict(terms))


_call_once = cache(group._call)
_decode_once = cache(group.decode_point)


@pytest.fixture(autouse=True)
def remembered_sums(monkeypatch):
    """With seeded weights, the sums of a repeated deal repeat too.

    Every proof is still checked: libsodium is only spared a question that it has answered.
    """
    monkeypatch.setattr(batch, "secrets", SimpleNamespace(randbits=random.Random(0).getrandbits))
    monkeypatch.setattr(group, "combine", lambda scalars: _combine_once(tuple(scalars.items())))
    monkeypatch.setattr(group, "_call", _call_once)
    monkeypatch.setattr(group, "decode_point", _decode_once)
