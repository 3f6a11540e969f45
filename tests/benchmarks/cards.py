"""What the cryptography costs one seat: `python -m tests.benchmarks.cards`.

The unit is one libsodium variable-base multiplication, timed in CPU beside each measurement.
"""

import statistics
import time
import tracemalloc

from nacl import bindings

from p2pdoubt.api.people import Person
from p2pdoubt.api.views import Stage
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.game.record import read_record
from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto.entropy import SYSTEM
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.roster import Chair, Roster
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play

_SCALAR, _POINT = group.encode_scalar(3**150), group.multiply(7)


def unit_s(count=400):
    started = time.process_time()
    for _ in range(count):
        bindings.crypto_scalarmult_ed25519_noclamp(_SCALAR, _POINT)
    return (time.process_time() - started) / count


def units(action, *values):
    """The unit is timed on both sides of each step, since a shared core's speed drifts."""
    before, started = unit_s(4), time.process_time()
    result = action(*values)
    spent = time.process_time() - started
    return spent / ((before + unit_s(4 + int(spent / before / 10))) / 2), result


def _is_signed_here(effect):
    return isinstance(effect, JournalEntry) and effect.sync


class Table:
    """Real matches that pass their messages by hand, each seat's CPU counted apart."""

    def __init__(self, seats, **rules):
        signers = [Signer(SYSTEM(32)) for _ in range(seats)]
        chairs = tuple(Chair(Person(SYSTEM(16), "P"), signer.key, SYSTEM(16)) for signer in signers)
        self.roster = Roster(bytes(16), 1, "Table", False, HouseRules(**rules), chairs).pack()
        self.seeds = [(signer, SYSTEM(32)) for signer in signers]
        self.matches = [self.live_game(seat) for seat in range(seats)]
        self.cpu = [0.0] * seats

    def live_game(self, seat):
        own = {seat: Secrets(seat, *self.seeds[seat], SYSTEM)}
        return LiveGame(self.roster, own, 0)

    @property
    def game(self):
        return self.matches[0].ledger.tip.state.game

    def timed(self, seat, action, *values):
        spent, result = units(action, *values)
        self.cpu[seat] += spent
        return result

    def settle(self):
        while any([self._step(seat) for seat in range(len(self.matches))]):  # noqa: C419
            pass

    def _step(self, seat):
        busy = self.timed(seat, self.matches[seat].work, 0)
        for entry in filter(_is_signed_here, self.matches[seat].take()[0]):
            for other, live_game in enumerate(self.matches):
                if other != seat:
                    self.timed(other, live_game.receive, entry.data, 0)
        return busy

    def play(self, count, doubter=None):
        """The next player plays its lowest cards, and the rest let it go or one doubts."""
        self.play_cards(self.matches[self.game.turn].view(self.game.turn, 0).hand[:count], doubter)

    def play_cards(self, cards, doubter):
        self.matches[self.game.turn].command(self.game.turn, Play(cards), 0)
        self.settle()
        for seat in self.game.callers:
            answer = Doubt if seat == doubter else Pass
            self.matches[seat].command(seat, answer(self.game.plays), 0)
        self.settle()


def deal_units(seats):
    """Each seat, charged also for the tables that a fresh process must build."""
    for cached in (group.generator, elgamal.face, elgamal._cards_by_face):
        cached.cache_clear()
    setup = units(lambda: [group.generator(i) for i in range(53 if seats < 7 else 105)])[0]
    setup += units(elgamal._cards_by_face)[0]
    table = Table(seats)
    table.settle()
    assert all(live_game.ledger.tip.state.stage is Stage.PLAY for live_game in table.matches)
    return [spent + setup for spent in table.cpu]


def pick_up_units():
    """The worst case: 49 cards from others, onto a hand of 10, after one shown."""
    table = Table(10)
    table.settle()
    for count in (7,) * 7:
        table.play(count)
    table.cpu = [0.0] * 10
    table.play(1, doubter=table.game.left_of(table.game.turn)[0])
    picker = max(range(10), key=table.game.counts.__getitem__)
    assert table.game.counts[picker] >= 59
    return [table.cpu[picker]]


def long_game():
    """One card a play, and every few plays the pile goes to whoever has fewest."""
    table = Table(4, max_plays=1000, places=True)
    table.settle()
    rows = []
    for hundred in range(10):
        traced = hundred in (1, 8)
        tracemalloc.start() if traced else None
        table.cpu = [0.0] * 4
        for _ in range(100):
            keep_going(table)
        per_play = sum(table.cpu) / 400
        if traced:
            kept = tracemalloc.get_traced_memory()[0] / 400 / 1024
            print(f"plays {hundred}01-{hundred + 1}00: {kept:.1f} KiB kept a play and seat")
            tracemalloc.stop()
        if hundred in (0, 9):
            rows.append((table.game.plays, per_play, table.matches[0].game_record.record()))
    for plays, per_play, record in rows:
        size, again = sum(map(len, record)) / 1024, table.live_game(0)
        verify_s = cpu_s(lambda record=record: read_record(table.roster, record))
        resume_s = cpu_s(lambda record=record, again=again: [again.restore(m, 0) for m in record])
        print(
            f"after {plays} plays: the last hundred cost {per_play:.0f} units a play and seat;"
            f" record {size:.0f} KiB, verify {verify_s:.2f} s, resume {resume_s:.2f} s"
        )


def keep_going(table):
    game = table.game
    player, poorest = game.turn, min(range(4), key=game.counts.__getitem__)
    view = table.matches[player].view(player, 0).seat_view
    true = view.holding(game.rank)
    lies = [card for card in view.hand if card not in true]
    due = game.pile_size >= 7 or game.counts[poorest] < 6
    if due and player == poorest and lies:
        card, doubter = lies[0], game.left_of(player)[0]
    else:
        card, doubter = (true or lies)[0], poorest if due and true and player != poorest else None
    table.play_cards((card,), doubter)


def cpu_s(action):
    started = time.process_time()
    action()
    return time.process_time() - started


def main():
    print(f"one unit is {unit_s() * 1e6:.0f} µs")
    for name, repeats, measure in (
        ("deal, 4 seats and 52 cards", 25, lambda: deal_units(4)),
        ("deal, 10 seats and 104 cards", 9, lambda: deal_units(10)),
        ("picking up 50 cards", 5, pick_up_units),
    ):
        runs = [measure() for _ in range(repeats)]
        seats = [statistics.median(seat) for seat in zip(*runs, strict=True)]
        print(
            f"{name}: {max(seats):.0f} units at the dearest seat, mean {statistics.mean(seats):.0f}"
        )
    long_game()


if __name__ == "__main__":
    main()
