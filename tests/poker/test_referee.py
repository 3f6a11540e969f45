"""What the referee makes of one message, under the rules that only some tables have."""

import pytest

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import claims, elgamal
from p2pdoubt.protocol.poker.deal import DealRound
from p2pdoubt.protocol.poker.play import SkipRound
from p2pdoubt.protocol.poker.referee import ROUNDS
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.messages import Violation
from p2pdoubt.rules.cards import RED_JOKER
from p2pdoubt.rules.events import Led
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play, Resign
from tests.poker.table import BareTable


def dealt(seats=2, seed=0, **rules):
    return BareTable(seats, HouseRules(hand_size=3, **rules), seed).until(Stage.PLAY)


def after_fives(**rules):
    table = dealt(**rules)
    table.turn(Play(table.view().hand[:1], 4))
    return table


def refusal(table, body, seat=None):
    seat = table.state.authors[0] if seat is None else seat
    with pytest.raises(Violation) as raised:
        table.read(seat, body)
    assert raised.value.seat == seat
    return raised.value.reason


def test_a_pass_is_no_way_round_the_proof_of_a_skip():
    assert refusal(dealt(skip=True), ["pass"]) == "sent a malformed message"


def test_refusals_where_the_rank_stays_the_same():
    assert "theirs to choose" in refusal(dealt(ranks="same"), ["pass"])
    table = after_fives(ranks="same")
    seat = table.state.game.turn
    context = table.place(table.state.game.turn).context
    skip = SkipRound.make(table.state, table.seats[seat].keys(table.state), context)
    assert "does not allow skipping" in refusal(table, skip.pack())
    assert "the rank is Fives, not Sixes" in refusal(table, ["play", [0], 5])
    assert "malformed" in refusal(table, ["pass", b""])
    assert "out of turn" in refusal(table, ["pass"], 1 - seat)


def test_a_claim_that_is_not_near_or_is_of_jokers():
    table = after_fives(ranks="near", jokers=True)
    assert "Fours or Fives or Sixes, not Sevens" in refusal(table, ["play", [0], 6])
    assert "must name a rank" in refusal(table, ["play", [0], 13])


@pytest.mark.parametrize(("jokers", "reason"), [(True, "not the ones"), (False, "malformed")])
def test_a_card_cannot_be_shown_as_a_joker(jokers, reason):
    table = dealt(jokers=jokers)
    seat = table.state.game.turn
    table.step(Play(table.view().hand[:1]))
    table.step(doubters=[1 - seat])
    me = table.seats[seat].keys(table.state)
    claim = claims.Shows(me.key, table.state.pile[1], [RED_JOKER])
    proof = claim.prove(table.place(seat).context, me.secret, me.entropy)
    assert reason in refusal(table, ["show", [RED_JOKER], proof])


def test_a_share_of_an_undealt_card_is_refused():
    table = BareTable(2, HouseRules()).until(Stage.DEAL)
    me = table.seats[0].keys(table.state)
    cards = (*DealRound.dealt_to_others(table.state, 0), table.state.decks[-1][-1])
    shares = elgamal.shares(cards, me.secret)
    proof = claims.Shares(me.key, cards, shares).prove(
        table.place(0).context, me.secret, me.entropy
    )
    assert "malformed" in refusal(table, DealRound(shares, proof).pack())


def test_with_the_ace_undealt_all_prove_so_and_the_dealers_left_starts():
    table = dealt(first="ace")
    assert table.state.events == (Led(1 - table.state.dealer, ()),)
    assert [body[:2] for body in table.bodies[-2:]] == [["lead", None]] * 2


def test_an_ace_that_is_a_whole_hand_needs_no_hiding():
    table = BareTable(2, HouseRules(first="ace", hand_size=1), seed=3).until(Stage.LEAD)
    table.step()
    assert table.state.game.leaders
    assert table.state.stage is Stage.PLAY


def test_a_seat_that_resigned_still_hands_over_but_has_no_say():
    table = dealt(3)
    quitter = table.state.game.turn
    for _ in range(3):
        table.turn(Play(table.view().hand[:1]))
    assert "out of turn" in refusal(table, ["resign"], (quitter + 1) % 3)
    table.turn(Resign())
    table.step(Play(table.view().hand[:1]))
    assert "only watches" in refusal(table, ["call", True], quitter)
    table.until(Stage.HAND_OVER, doubters=range(3))
    assert quitter in table.state.authors
    table.until(Stage.PLAY)
    assert sum(len(table.hand(seat)) for seat in range(3)) == 9


def test_the_first_release_knows_no_resigning_even_after_a_new_deal():
    table = BareTable(3, HouseRules(), resigning=False)
    table.remove([0])
    table.until(Stage.PLAY)
    for seat in (1, 2):
        assert refusal(table, ["resign"], seat) == "sent a malformed message"


def test_every_body_survives_the_wire():
    table = BareTable(3, HouseRules(first="ace", skip=True, hand_size=5, max_plays=12), 1)
    kinds = {each.kind: each for each in ROUNDS}
    for body in (*table.until(Stage.OVER).bodies, ["pass"], ["resign"]):
        kind, *values = codec.unpack(codec.pack(body))
        assert kinds[kind].unpack(values).pack() == body
    assert {body[0] for body in table.bodies} == set(kinds) - {"pass", "resign"}
