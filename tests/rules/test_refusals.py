"""Each thing that the rules refuse, and the sentence that says why."""

from dataclasses import replace

import pytest

from p2pdoubt.rules import cards, names
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import BadRules, HouseRules
from p2pdoubt.rules.moves import Play, Resign, SeatView, Skip


def dealt(**rules):
    """Seat 0 is to play aces."""
    return Game.new(HouseRules(**rules), 4).deal(3)


def after_aces(**rules):
    return dealt(**rules).play(0, 1, 0).call([])


NEW = Game.new(HouseRules(), 4)
CLAIMED = dealt().play(0, 2)
DOUBTED = CLAIMED.call([2])
OVER = dealt(max_plays=1).play(0, 1).call([])
FREE_CHOICE = dealt(sequence="flexible", skip=True).play(0, 1).call([1]).show((51,)).pick_up()
ONE_OUT = dealt(places=True, max_cards=13).play(0, 13).call([])
HOLDS_AN_ACE = SeatView(0, dealt(skip=True), (0, 20, 21))

ILLEGAL = {
    "already dealt": lambda: dealt().deal(0),
    "first player is already known": lambda: dealt().lead([1]),
    "deal is not done": lambda: NEW.play(0, 1),
    "The deal is not done": lambda: dealt(first="ace").play(0, 1),
    "not your turn": lambda: dealt().play(1, 1),
    "It is not your turn": lambda: dealt(skip=True).skip(1),
    "not settled yet": lambda: CLAIMED.play(1, 1),
    "game is over": lambda: OVER.play(1, 1),
    "The game is over": lambda: OVER.call([]),
    "must name a rank": lambda: FREE_CHOICE.play(1, 1),
    "This play must name a rank": lambda: FREE_CHOICE.play(1, 1, 13),
    "rank is Aces, not Sixes": lambda: dealt().play(0, 1, 5),
    "at least one card": lambda: dealt().play(0, 0),
    "most in one play is 4, not 5": lambda: dealt().play(0, 5),
    "most in one play is 1, not 2": lambda: dealt(max_cards=1).play(0, 2),
    "more cards than the hand holds": lambda: dealt(max_cards=20).play(0, 14),
    "does not allow skipping": lambda: dealt().skip(0),
    "theirs to choose": lambda: FREE_CHOICE.skip(1),
    "rank is theirs to choose": lambda: dealt(ranks="same").skip(0),
    "Kings or Aces or Twos, not Threes": lambda: after_aces(ranks="near").play(1, 1, 2),
    "rank is Aces, not Twos": lambda: after_aces(ranks="same").play(1, 1, 1),
    "rank is Kings, not Twos": lambda: after_aces(ranks="down").play(1, 1, 1),
    "is not your turn": lambda: SeatView(1, dealt(), ()).after(Resign()),
    "is not settled yet": lambda: CLAIMED.resign(1),
    "no play to doubt": lambda: dealt().check_doubt(1),
    "There is no play to doubt": lambda: DOUBTED.call([1]),
    "their own play": lambda: CLAIMED.call([0]),
    "out only watches": lambda: ONE_OUT.play(1, 1).call([0]),
    "Teammates cannot": lambda: dealt(teams=2).play(0, 1).call([1, 2]),
    "Nobody has doubted": lambda: CLAIMED.show((0, 1)),
    "All the cards of the play": lambda: DOUBTED.show((0,)),
    "no pile to pick up": lambda: DOUBTED.pick_up(),
    "cannot be removed": lambda: dealt().remove(range(4)),
    "seats cannot be removed": lambda: dealt().remove([1]).remove([1]),
    "Those seats cannot be removed": lambda: OVER.remove([1]),
    "cannot skip while you hold Aces": lambda: HOLDS_AN_ACE.after(Skip()),
    "do not hold the KC": lambda: HOLDS_AN_ACE.after(Play((51,))),
    "do not hold that many of AS": lambda: HOLDS_AN_ACE.after(Play((0, 0))),
    "'1' is not a rank": lambda: cards.parse_rank("1"),
    "'' is not a card": lambda: cards.parse_card(""),
    "'AX' is not a card": lambda: cards.parse_card("AX"),
    "'11H' is not a card": lambda: cards.parse_card("11H"),
}


@pytest.mark.parametrize("cause", ILLEGAL)
def test_illegal_moves(cause):
    with pytest.raises(IllegalMove, match=cause):
        ILLEGAL[cause]()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"start_rank": "K"}, "first rank must be A or 2"),
        ({"start_rank": ["A"]}, "first rank must be A or 2"),
        ({"first": "right"}, "first player must be left or ace"),
        ({"ranks": "sideways"}, "ranks must be up or down or near or same"),
        ({"lead": True}, "lead after a doubt must be left or winner"),
        ({"jokers": 2}, "jokers must be true or false"),
        ({"tells": "off"}, "tells must be true or false"),
        ({"hand_size": 0}, "hand must be a whole number from 1 to 54, not 0"),
        ({"ranks": "near", "skip": True}, "Skipping needs ranks that go up or down"),
        ({"ranks": "same", "skip": True}, "Skipping needs ranks that go up or down"),
        ({"ranks": "same", "start_rank": "2"}, "first player names the first rank"),
        ({"sequence": None}, "sequence must be"),
        ({"skip": 1}, "true or false"),
        ({"places": "yes"}, "true or false"),
        ({"decks": 3}, "decks must be a whole number from 1 to 2, not 3"),
        ({"decks": True}, "decks must be a whole number"),
        ({"max_cards": 0}, "most cards in one play must be .* not 0"),
        ({"max_cards": 2.0}, "most cards in one play must be"),
        ({"teams": 1}, "teams must be a whole number from 2"),
        ({"max_plays": -1}, "limit on plays must be"),
        ({"doubt_time": float("nan")}, "doubt time must be"),
        ({"doubt_time": None}, "doubt time must be"),
        ({"turn_time": 0}, "turn time must be from 0.1"),
        ({"wilds": 2}, "no rule called 'wilds'"),
        ([], "set of names and values"),
    ],
)
def test_impossible_rules(values, cause):
    with pytest.raises(BadRules, match=cause):
        HouseRules.from_dict(values)


@pytest.mark.parametrize(
    ("seats", "cause"),
    [(1, "2 to 10 players, not 1"), (11, "not 11"), (4, "4 players cannot be split into 3")],
)
def test_impossible_tables(seats, cause):
    with pytest.raises(BadRules, match=cause):
        Game.new(HouseRules(teams=3), seats)


def test_hands_that_the_deck_cannot_fill():
    assert Game.new(HouseRules(hand_size=18, jokers=True), 3).deal(0).counts == (18, 18, 18)
    with pytest.raises(BadRules, match="52 cards give 3 players at most 17 each, not 18"):
        Game.new(HouseRules(hand_size=18), 3)


def test_every_rule_survives_its_spelling_and_is_described_in_80_columns():
    rules = HouseRules(1, "ace", 2, 104, True, 10, "flexible", True, 1_000_000, 3600, 3600)
    rules = replace(rules, ranks="down", lead="winner", jokers=True, hand_size=10, tells=False)
    assert HouseRules.from_dict(rules.as_dict()) == rules
    assert max(map(len, rules.describe())) <= 80
    for name, default in vars(HouseRules()).items():
        assert replace(rules, **{name: default}).describe() != rules.describe()


def test_every_card_survives_its_spelling():
    assert [cards.parse_card(cards.card_name(card)) for card in range(54)] == [*range(54)]
    assert list(map(cards.card_name, cards.JOKERS)) == ["WR", "WB"]


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("  Ann   Lee ", "Ann Lee"),
        ("\x1b[2JAnn\x07", "[2JAnn"),
        ("Ann\u202e\u2028\ud800", "Ann"),
        ("\u3164\u200d", ""),
        ("\u0301\u0301", ""),
        ("Z" + "\u0301" * 50, "Z" + "\u0301" * 4),
        ("x" * 1000, "x" * 23 + "…"),
        ("👩\u200d🚀 李", "👩\u200d🚀 李"),
    ],
    ids=ascii,
)
def test_names_are_made_harmless(raw, cleaned):
    assert names.clean_name(raw) == cleaned


def test_names_that_look_alike_are_numbered():
    raw = ["Ann", "ANN", "A\u200dnn", "Ann 2", "", "\x00"]
    distinct = ("Ann", "ANN 2", "A\u200dnn 3", "Ann 2 2", "Player", "Player 2")
    assert names.distinct_names(raw) == distinct
