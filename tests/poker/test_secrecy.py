"""What a coalition can learn from the whole record and all of its own secrets."""

import itertools

import pytest

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto.group import BadProof
from p2pdoubt.protocol.crypto.transcript import split
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Cleared, Doubted, PickedUp, Played
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.rules.moves import Play, Skip
from tests.poker.table import BareTable
from tests.sim.world import WATCHER, World


@pytest.fixture(scope="module")
def table():
    world = World(5, pace=0.1)
    machines = world.table(4, first="ace", max_plays=40)
    watcher = world.join(WATCHER)
    world.until(lambda: all(machine.result for machine in [*machines, watcher]))
    return machines, watcher


def points_in(value):
    if isinstance(value, bytes):
        yield from split(value)
    elif isinstance(value, list):
        for item in value:
            yield from points_in(item)


def opens(card, secret):
    try:
        elgamal.peek(card, secret)
    except BadProof:
        return False
    return True


@pytest.mark.long
def test_all_seats_but_two_cannot_read_those_two(table):
    machines, _ = table
    path = machines[0].ledger.path
    secrets = [m.participant.live_game.seats[m.seat].secret(path[-1].state) for m in machines]
    *coalition, _, _ = secrets
    signs = itertools.product((-1, 0, 1), repeat=len(coalition))
    keys = [sum(s * x for s, x in zip(sign, coalition, strict=True)) for sign in signs]
    unseen = {}
    for state in (block.state for block in path if block.state.hands):
        for seat in (2, 3):
            # Shown cards are turned down in the open, until the hide that follows.
            unseen |= {card: seat for card in state.hands[seat] if card.a != group.BASE}
    assert len(unseen) > 40
    for card, seat in unseen.items():
        assert opens(card, secrets[seat])
        assert not any(opens(card, key) for key in keys)

    # Nor does the deal leave its last layer lying about: no published point is that share.
    published = {
        point for block in path for message in block.step for point in points_in(message.body)
    }
    faces = {elgamal.face(card) for card in range(52)}
    for card, seat in unseen.items():
        assert group.multiply(secrets[seat], card.a) not in published
    assert not published & faces
    assert not published & {group.encode_scalar(secret) for secret in secrets}


def test_the_coalition_cannot_follow_the_deck_through_the_others_shuffles(table):
    machines, _ = table
    state = next(
        block.state for block in machines[0].ledger.path if block.state.stage is Stage.DEAL
    )
    secrets = [m.participant.live_game.seats[m.seat].secret(state) for m in machines]
    orders = [[elgamal.peek(card, sum(secrets)) for card in deck] for deck in state.decks]
    assert all(sorted(order) == list(range(52)) for order in orders)
    assert len({tuple(order) for order in orders}) == 5
    for before, after in itertools.pairwise(state.decks):
        assert not set(itertools.chain(*before)) & set(itertools.chain(*after))
        assert not any(opens(card, sum(secrets[:3])) for card in after)


def test_no_ciphertext_in_a_hand_after_hide_was_ever_seen_before(table):
    machines, _ = table
    seen = set()
    hides = 0
    pick_ups = 0
    for before, block in itertools.pairwise(machines[0].ledger.path):
        if before.state.stage is Stage.HIDE:
            hides += 1
            for seat in before.state.hiders:
                assert not seen & set(itertools.chain(*block.state.hands[seat]))
        for event in (e for e in block.state.events if isinstance(e, PickedUp)):
            pick_ups += 1
            assert (
                block.state.hiders == (event.picker,) or block.state.game.counts[event.picker] == 1
            )
        seen.update(point for message in block.step for point in points_in(message.body))
        seen.update(point for hand in block.state.hands.values() for card in hand for point in card)
    assert hides > pick_ups - 1 > 2


def test_players_and_spectators_are_told_only_their_own_cards(table):
    machines, watcher = table
    for machine in [*machines, watcher]:
        for played in machine.events(Played):
            assert (played.cards is not None) == (played.seat == machine.seat)
        for taken in machine.events(PickedUp):
            assert (taken.plays is not None) == (taken.picker == machine.seat)
        shown = {doubt.play for doubt in machine.events(Doubted)}
        for fact in machine.result.plays:
            assert (fact.cards is not None) == (fact.seat == machine.seat or fact.play in shown)
    assert not any(update.view.game.hand for update in watcher.updates if update.view.game)


def test_the_picker_learns_who_put_what(table):
    machines, _ = table
    truth = {p.play: p for m in machines for p in m.events(Played) if p.cards}
    taken = [event for m in machines for event in m.events(PickedUp) if event.plays]
    assert taken
    for event in taken:
        assert list(event.plays) == [truth[play.play] for play in event.plays]
        assert sum(play.count for play in event.plays) == event.count


def test_no_share_of_an_undealt_card_is_computed_or_sent(monkeypatch):
    table = BareTable(2, HouseRules()).until(Stage.DEAL)
    undealt = table.state.decks[-1][34:]
    multiplied = set()
    multiply = group.multiply

    def multiply_and_note(scalar, point=group.BASE):
        multiplied.add(point)
        return multiply(scalar, point)

    with monkeypatch.context() as patch:
        patch.setattr(group, "multiply", multiply_and_note)
        table.until(Stage.PLAY)
        hands = [table.hand(seat) for seat in (0, 1)]
    assert multiplied and not multiplied & {card.a for card in undealt}
    assert [len(body[1]) // group.SIZE for body in table.bodies[-2:]] == [17, 17]
    secrets = [seat.secret(table.state) for seat in table.seats]
    for secret, theirs in zip(secrets, (1, 0), strict=True):
        assert not any(opens(card, secret) for card in (*undealt, *table.state.hands[theirs]))
    rest = [elgamal.peek(card, sum(secrets)) for card in undealt]
    assert sorted([*hands[0], *hands[1], *rest]) == list(range(52))


def test_a_pass_says_nothing_and_a_cleared_pile_is_never_read():
    table = BareTable(3, PRESETS["bluff"].applied(HouseRules(hand_size=4))).until(Stage.PLAY)
    player = table.state.game.turn
    said = len(table.bodies)
    table.turn(Play(table.hand(player)[:2], 5))
    pile = table.state.pile[1]
    table.turn(Skip())
    table.turn(Skip())
    assert table.state.events[-1] == Cleared(2)
    assert table.bodies[said + 1 :] == [["call", False]] * 2 + [["pass"]] * 2
    assert not table.state.pile
    for seat in table.seats:
        assert all(opens(card, seat.secret(table.state)) == (seat.index == player) for card in pile)


@pytest.mark.long
def test_a_joker_is_handed_over_unseen_and_leaves_no_trace_in_a_skip():
    rules = HouseRules(jokers=True, skip=True, hand_size=6)
    tables = (BareTable(3, rules, seed).until(Stage.PLAY) for seed in itertools.count())
    table = next(each for each in tables if each.view().jokers and each.view().may_skip)
    player = table.state.game.turn
    joker = table.view().jokers[0]
    skip = table.body(player, Skip())
    table.read(player, skip)
    # Two points and two scalars for each card held and each of the rank, whatever the cards.
    assert len(skip[1]) == 6 * 4 * 4 * group.SIZE
    table.turn(Play((joker,)))
    liar = table.state.game.turn
    lie = next(card for card in table.hand(liar) if is_lie([card], table.state.game.rank))
    table.turn(Play((lie,)), doubters=[player])
    assert joker in table.hand(liar)
    assert elgamal.face(joker) not in set(points_in(table.bodies))
    others = [seat.secret(table.state) for seat in table.seats if seat.index != liar]
    assert not any(opens(card, key) for card in table.state.hands[liar] for key in others)
