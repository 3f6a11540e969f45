"""The story of a game, the evening's podium, and the rules as a newcomer is told them."""

import random
import re
from dataclasses import replace

import pytest

from p2pdoubt.api.evening import Evening, Finish, PlayedGame
from p2pdoubt.api.league import League, Standing
from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.views import PlayFact
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.session.words import guide, league, outcome, story
from p2pdoubt.session.words.evening import Standings
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.session.words.voice import Voice, voice_of
from tests.random_games import random_table
from tests.terminal.finished import played_out, seen_by
from tests.terminal.staged import NAMES, cards

NARRATOR = Voice(NAMES, None)


def told(view):
    return [
        (each.title, each.sentence) for each in story.highlights(view.result, view.game, NARRATOR)
    ]


@pytest.mark.parametrize("seed", range(25))
def test_no_superlative_until_all_open_and_then_every_seat_tells_one_story(seed):
    seats, rules = random_table(random.Random(seed), max_plays=(1, 30, 60))
    replay = played_out(NAMES[:seats], rules, seed)
    for title, _ in told(seen_by(0, replay, opened=range(seats - 1))):
        assert not re.search("Most|Biggest|Best|Worst", title)
    stories = [told(seen_by(me, replay, opened=range(seats))) for me in range(seats)]
    assert stories == [stories[0]] * seats

    scores = [outcome.score(replay.result, seat) for seat in range(seats)]
    assert sum(score.caught for score in scores) == sum(score.right_doubts for score in scores)
    assert sum(score.plays for score in scores) == replay.moments[-1].game.plays

    retold = Retelling(replay)
    assert all(retold.lines(step, NARRATOR) for step in range(len(retold.steps)))
    lines = [
        line.text for step in range(len(retold.steps)) for line in retold.lines(step, NARRATOR)
    ]
    assert sum(" takes " in line for line in lines) == sum(score.doubts for score in scores)
    for highlight in retold.highlights:
        assert retold.steps[retold.step_of(highlight.play.play)].event.cards == highlight.play.cards


def test_a_joker_is_no_lie_and_a_resignation_is_told():
    view = seen_by(0, played_out(NAMES[:2], resign_at=1), opened=(0, 1))
    plays = (PlayFact(1, 1, 0, 2, cards("AS WR"), doubter=0, pile=2),)
    assert told(replace(view, result=replace(view.result, plays=plays))) == [
        ("Worst doubt", "Ana doubted Ben, met a joker and took 2 cards."),
        ("The finish", "Ana resigned."),
    ]


def test_bots_open_with_their_laptop():
    view = seen_by(0, played_out())
    bot = replace(view.players[3], run_by=1, level="easy")
    view = replace(view, players=(*view.players[:3], bot), left=(2,))
    closed = outcome.closed_hands(view, view.result, voice_of(view))
    assert closed == "Hands still closed: you, Ben and Chloe."


def test_the_podium_goes_by_wins_and_then_by_places():
    people = [Person(id_from(name), name) for name in NAMES[:4]]
    ana, ben, chloe, dev = (Finish(person.id, won=person.name == "Ben") for person in people)
    first = ben, ana, replace(chloe, right_doubts=1), replace(dev, caught=1)
    evening = Evening().after(PlayedGame(1, first), people)
    evening = evening.after(PlayedGame(2, (ben, chloe, ana, dev)), people)
    assert Standings(evening, crowning=False).summary() == [
        "p2pdoubt. Tonight's podium, after 2 games",
        "1st: Ben, 2 wins.",
        "2nd: Ana and Chloe, 0 wins.",
        "4th: Dev, 0 wins.",
        "Lie detector: Chloe, with 1 right doubt.",
        "Open book: Dev, with 1 caught lie.",
    ]


@pytest.mark.parametrize(
    ("rules", "taught"),
    [
        (None, "Aces, then Twos"),
        (HouseRules(ranks="down"), "Aces, then Kings"),
        (PRESETS["bs"].applied(), "Twos, then Threes"),
        (PRESETS["cheat"].applied(), "one above or below.*next player then names any rank"),
        (PRESETS["bluff"].applied(), "or pass.*leaves the game.*joker.*was right plays next"),
        (HouseRules(skip=True, teams=2), "you may skip.*on another team"),
    ],
)
def test_the_guide_gives_the_aim_and_follows_the_rules(rules, taught):
    assert re.search(f"^The aim is to get rid of.*{taught}", " ".join(guide.how_to_play(rules)))


def test_the_league_lines_up_in_any_script_and_reads_as_sentences():
    one = Standing("山田太郎", 7, 4, 90, 60, 30, 6, 12, 9, (True, False) * 3, False, 60, 30, 6)
    found = League(friends=(one, replace(one, name="Abcdefgh")))
    _, wide, narrow, *_ = league.league_lines(found)
    assert wide.replace("山田太郎", "Abcdefgh") == narrow
    assert league.league_sentences(found)[2] == (
        "Abcdefgh: 4 wins in 7 games, 2 in the last 5. "
        "Lies in 30 of 60 plays, and gets away with 24 of 30. Right in 9 of 12 doubts."
    )
    assert league.league_lines(League()) == [league.EMPTY]


def test_the_reel_has_a_finish_only_if_someone_went_out():
    for resign_at, has_one in ((None, True), (1, False)):
        view = seen_by(0, played_out(NAMES[:2], resign_at=resign_at), opened=(0, 1))
        reel = story.reel(story.highlights(view.result, view.game, NARRATOR))
        assert ("The finish" in [each.title for each in reel]) == has_one
