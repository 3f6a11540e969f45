"""A dozen games, resumed from old journals, whose records are byte for byte those of 0.1.0."""

import hashlib
import random
from dataclasses import replace

import pytest

from p2pdoubt.api.commands import Leave, OpenCards
from p2pdoubt.api.views import Stage
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.protocol.crypto.entropy import derived
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play, Skip
from p2pdoubt.store import records
from tests import old_formats
from tests.sim.machine import Machine
from tests.sim.world import PERSON, World

# Each row is the number of people, the rules, the play after which the last person leaves, and the
# start of the record's hash.
GAMES = [
    (3, {"max_cards": 8}, None, "5db3457eea3edadb"),
    (3, {"start_rank": 1, "max_plays": 12}, None, "50a39dcbe317a26d"),
    (4, {"first": "ace", "max_plays": 8}, None, "78c20f8d95075ce3"),
    (3, {"first": "ace", "decks": 2, "max_plays": 5}, None, "2d3e51e525317970"),
    (4, {"skip": True, "max_plays": 14}, None, "56f5c69855589c64"),
    (4, {"teams": 2, "max_plays": 10}, None, "d1cdc327cb5c5e18"),
    (3, {"sequence": "flexible", "max_plays": 14}, None, "be3c9b5159be004a"),
    (3, {"places": True, "max_cards": 20}, None, "7800ee7c31b5e0c4"),
    (
        3,
        {"max_cards": 1, "doubt_time": 9, "turn_time": 30, "max_plays": 9},
        None,
        "46c8c5d86be2b7cc",
    ),
    (4, {"max_plays": 10}, 4, "ed38fdfa6aebc3a6"),
    (
        4,
        {"first": "ace", "skip": True, "sequence": "flexible", "max_plays": 10},
        0,
        "aa33c3bc5b5d1819",
    ),
    (4, {"teams": 2, "places": True, "max_cards": 13, "start_rank": 1}, None, "cd4af8165cef6e2d"),
]


class ScriptedWorld(World):
    """No secret depends on how many frames were sent, so only the game decides its record."""

    def __init__(self, seed):
        super().__init__(seed)
        self.seed = seed

    def delay(self):
        return 0.001  # so that the same seat wins every race of rival proposals

    def entropy(self, credentials):
        return random.Random(credentials.identity_seed).randbytes

    def _credentials(self, number, place):
        rng = random.Random(f"{self.seed} {place}")
        seeds = {"identity_seed": rng.randbytes(32), "card_seed": rng.randbytes(32)}
        return replace(super()._credentials(number), name=f"P{place}", **seeds)

    def old_table(self, people, rules):
        everyone = [self._credentials(1, place) for place in range(people)]
        keys = [Signer(each.identity_seed).key for each in everyone]
        chairs = [
            (each.name, key, derived(each.card_seed, b"nonce")(16), key, None, 0)
            for each, key in zip(everyone, keys, strict=True)
        ]
        roster = old_formats.roster_fields(self._table_id, "Table", rules, chairs)
        for mine in everyone:
            history = old_formats.journal_of_a_started_game(mine, everyone[0], roster)
            self.machines.append(Machine(self, Arrival(mine, None, PERSON, history=history)))
        return list(self.machines)


def move(view, rng):
    if view.may_skip and rng.random() < 0.7:
        return Skip()
    rank = rng.randrange(13) if view.game.rank is None else view.game.rank
    true = view.holding(rank)[: view.most_cards]
    if true and rng.random() < 0.4:
        return Play(true, rank)
    return Play(tuple(rng.sample(view.hand, rng.randint(1, view.most_cards))), rank)


def record_of(seed, people, rules, leaves_after):
    world = ScriptedWorld(seed)
    rng = random.Random(seed)
    machines = world.old_table(people, HouseRules(**rules))
    first = machines[0]
    world.until(lambda: first.game and first.game.stage is Stage.PLAY)
    while True:
        world.wait(0.5)
        if first.result:
            break
        if first.game.game.plays == leaves_after and len(machines) == people:
            machines.pop().send(Leave())
            continue
        for machine in machines:
            game = machine.game
            if game.my_turn:
                machine.send(move(game.seat_view, rng))
            elif game.may_doubt:
                machine.send((Doubt if rng.random() < 0.08 else Pass)(game.game.plays))
    machines[1].send(OpenCards())
    world.wait(1)
    return b"".join(records.encode(first.record.roster, first.record.messages, 1))


@pytest.mark.long
@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_the_record_is_the_released_one(seed):
    *game, pinned = GAMES[seed]
    assert hashlib.sha256(record_of(seed, *game)).hexdigest()[:16] == pinned
