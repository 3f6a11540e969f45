import random
import statistics

import pytest

from p2pdoubt.api.characters import Style
from p2pdoubt.api.ports import Problem
from p2pdoubt.bots import make_bot
from p2pdoubt.programs.arena import compete, play_games, run_arena
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.cards import parse_card, rank_of
from p2pdoubt.rules.events import Doubted, Out
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import LEVELS, HouseRules
from p2pdoubt.rules.moves import SeatView
from tests.benchmarks.yardsticks import STYLES, Child, Counter, Honest, Jumpy, Padder
from tests.random_games import RandomPlayer, random_table, remove_somebody


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


def facing_claim(hand, count, claimant_has=13):
    """Seat 1's view after seat 0 opens with `count` aces."""
    hand = cards(hand)
    rest = 52 - len(hand) - claimant_has
    counts = (claimant_has, len(hand), rest // 2, rest - rest // 2)
    game = Game(HouseRules().for_seats(4), counts, Phase.PLAY, rank=0)
    return SeatView(1, game.play(0, count), hand)


@pytest.mark.long
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(40))
def test_moves_are_legal_under_any_rules_with_removals_and_late_starts(level, seed):
    rng = random.Random(seed)
    seats, rules = random_table(rng, max_plays=(1, 30, 60))
    bots = [RandomPlayer(rng) if seat > 1 else make_bot(level, rng) for seat in range(seats)]
    table = BotGame(bots, rules)
    table.deal(rng.randrange(seats), rng)
    while table.game.phase is not Phase.OVER:
        if rng.random() < 0.05:
            bots[0] = make_bot(level, rng)
        if rng.random() < 0.02:
            remove_somebody(table, rng)
        else:
            table.step()  # raises IllegalMove
    assert sorted(table.game.places) == [*range(seats)]


@pytest.mark.long
@pytest.mark.parametrize(("level", "below"), [("normal", "easy"), ("expert", "normal")])
def test_each_level_beats_three_of_the_one_below(level, below):
    report = run_arena([level, below, below, below], 48, HouseRules(), seed=1)
    assert report.intervals[0][0] > 0.3


@pytest.mark.long
@pytest.mark.parametrize("style", ["honest", "counter", "caller", "guard"])
def test_expert_wins_most_games_against_a_yardstick(style):
    entrants = [lambda rng, _: make_bot("expert", rng), *[lambda rng, _: STYLES[style](rng)] * 3]
    assert compete("abcd", entrants, 24, HouseRules(), seed=1).wins[0] > 12


@pytest.mark.parametrize("level", LEVELS)
def test_games_for_places_end(level):
    assert run_arena([level] * 4, 2, HouseRules(places=True), seed=1).unfinished == 0


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_deal_is_not_always_played_the_same_way(level):
    def story(seed):
        witness = RandomPlayer(random.Random(0))
        bots = [witness, *(make_bot(level, random.Random(seed + seat)) for seat in range(3))]
        BotGame(bots, HouseRules(max_plays=30)).play_out(0, random.Random(0))
        return tuple(witness.seen)

    assert story(0) == story(0)
    assert len({story(seed) for seed in range(0, 50, 10)}) > 1


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_winning_play_is_doubted(level):
    view = facing_claim("2S 5H 9D", count=2, claimant_has=2)
    assert make_bot(level, random.Random(0)).doubts(view)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_claim_that_the_hand_disproves_is_doubted(level):
    view = facing_claim("AS AH AD 2S 5H 9D 9C JS QS KH", count=3, claimant_has=5)
    assert make_bot(level, random.Random(0)).doubts(view)


def test_a_deadlock_tires_a_bot_until_somebody_goes_out():
    bot = make_bot("normal", random.Random(0))
    plain_lie = facing_claim("AS AH AD 2S", count=3)
    for _ in range(1000):
        bot.observe(plain_lie.game.claim, plain_lie)
    assert 0 < sum(bot.doubts(plain_lie) for _ in range(500)) < 50
    assert bot.doubts(facing_claim("2S", count=1, claimant_has=1))
    bot.observe(Out(2, 1), plain_lie)
    assert bot.doubts(plain_lie)


@pytest.mark.long
def test_a_child_wins_its_share_of_short_games_against_easy():
    entrants = [lambda rng, _: Child(rng), *[lambda rng, _: make_bot("easy", rng)] * 3]
    games = list(play_games("abcd", entrants, 120, HouseRules(), seed=1))
    assert sum(seating[game.places[0]] == 0 for seating, game in games) >= 30
    assert statistics.median(game.plays for _, game in games) <= 50


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_bold_lie_more_than_the_cautious(level):
    view = SeatView(0, facing_claim("", 1).game.call(()), cards("2S 5H 9D 9C"))

    def lies(style):
        bot = make_bot(level, random.Random(0), style)
        return sum(bot.move(view).cards != cards("2S") for _ in range(200))

    assert lies(Style.BOLD) > lies(Style.PLAIN) > lies(Style.CAUTIOUS)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_vengeful_doubt_whoever_caught_them(level):
    view = facing_claim("2S 5H", count=1)

    def doubts_if_caught_by(seat):
        bot = make_bot(level, random.Random(0), Style.VENGEFUL)
        bot.observe(Doubted(1, 1, 0, seat, cards("9D"), True, 1, 1), view)
        return sum(bot.doubts(view) for _ in range(1000))

    assert doubts_if_caught_by(0) > 3 * doubts_if_caught_by(2)


def test_an_unknown_level_is_refused():
    with pytest.raises(Problem, match="no level 'hard': use easy, normal, expert"):
        make_bot("hard", random.Random(0))


def test_the_counter_yardstick_proves_more_lies_than_honest_and_is_never_wrong():
    proofs = {"memory": 0, "hand": 0}
    for seed in range(10):
        rng = random.Random(seed)
        counter = Counter(rng)
        table = BotGame([counter, Padder(rng), Padder(rng), Jumpy(rng)], HouseRules())
        table.deal(0, rng)
        while table.game.phase is not Phase.OVER:
            if 0 in table.game.callers:
                play, view = table.pile[-1], table.view(0)
                proofs["hand"] += Honest.disproves(counter, play, view)
                if counter.disproves(play, view):
                    proofs["memory"] += 1
                    assert {rank_of(card) for card in play.cards} != {play.rank}
            table.step()
    assert proofs["memory"] > proofs["hand"] > 0
