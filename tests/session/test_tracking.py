"""What the keeping-track panel holds, and what the log says of a pile that shrinks."""

from dataclasses import replace

from p2pdoubt.api.events import Left
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.session.game.tracking import Tracker
from p2pdoubt.session.words.narration import narrate
from p2pdoubt.session.words.voice import Voice
from tests.terminal.staged import cards

VOICE = Voice(("Ana", "Ben", "Cy", "Dev"), 0)


class Witness:
    """Follows a game of the rules alone with a tracker and a log, as Ana's session would."""

    def __init__(self, game):
        self.game = game
        self.tracker = Tracker()
        self.log = []

    def see(self, game, **private):
        self.game = game
        for event in game.events:
            self.tracker.follow(replace(event, **private))
            self.log += [line.text for line in narrate(event, game, VOICE)]

    def doubt(self, by, shown):
        self.see(self.game.call([by]))
        self.see(self.game.show(cards(shown)))


def test_it_holds_the_claims_my_cards_and_shown_cards_until_they_are_seen_again():
    me = Witness(Game.new(HouseRules(sequence="flexible"), 4).deal(3))
    me.see(me.game.play(0, 2), cards=cards("AS KH"))
    me.see(me.game.call(()).play(1, 2))
    pile = [(play.seat, play.cards) for play in me.tracker.pile(me.game)]
    assert pile == [(0, cards("AS KH")), (1, None)]

    me.doubt(2, "2S 2H")
    me.see(me.game.pick_up())
    assert me.tracker.pile(me.game) == ()
    assert me.tracker.took(me.game, 0) == {2: cards("2S 2H")}

    me.see(me.game.play(2, 1, rank=1))
    me.doubt(3, "2S")
    assert me.tracker.took(me.game, 0) == {2: cards("2H"), 3: cards("2S")}


def test_the_only_count_told_is_the_one_that_moves():
    me = Witness(replace(Game.new(HouseRules(places=True), 4).deal(0), counts=(13, 4, 13, 13)))
    me.see(me.game.play(1, 4).call(()).play(2, 1))
    me.log = [line.text for line in narrate(Left(1), me.game, VOICE)]
    me.doubt(0, "KH")
    me.see(me.game.remove([1]))
    me.see(me.game.pick_up())
    assert me.log == [
        "Ben left the table.",
        'You shout "I doubt it!"',
        "You doubted Cy's one Two: KH. LIE!",
        "4 cards from the pile left the game with Ben.",
        "Cy takes 1 card.",
    ]


def test_a_count_is_told_once_whether_or_not_a_pick_up_follows():
    for max_plays in (None, 1):
        game = Game.new(HouseRules(max_plays=max_plays), 4).deal(0)
        shown = game.play(1, 1).call([0]).show(cards("KH"))
        # A pile of one play is picked up in the same step as it is shown.
        after = shown if max_plays else shown.pick_up()
        events = dict.fromkeys(shown.events + after.events)
        told = [line.text for event in events for line in narrate(event, after, VOICE)]
        assert told.count("Ben takes 1 card.") == 1
