"""Every scene of both pages, staged by playing real games on a real node.

A scene holds what a phone and the big screen were sent at one moment.
"""

import json
from dataclasses import dataclass, field, replace
from types import SimpleNamespace

from p2pdoubt.api.commands import Asleep
from p2pdoubt.api.ports import Listing, PhoneInvite
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.house import PRESETS
from p2pdoubt.session import intents as do
from p2pdoubt.session.browser_home import BrowserHome
from p2pdoubt.session.game_state import Beat
from p2pdoubt.session.lesson.game import Lesson
from p2pdoubt.session.lobby_state import Part
from p2pdoubt.session.session import Session
from p2pdoubt.session.state import State
from p2pdoubt.web.feed import Feed, Snapshot
from p2pdoubt.web.page_seat import A_BIG_SCREEN, A_PHONE, MY_OWN_SEAT
from p2pdoubt.web.qr import code_of
from tests.profile import FakeProfile
from tests.session.front_end import Player, Room
from tests.sim.world import World

URL = "http://192.168.100.123:27184/#MWXKDH"
INVITE = PhoneInvite(*URL.split("#"), URL, code_of(URL), ("If it does not open, join this Wi-Fi.",))
PHONES = SimpleNamespace(current_invite=INVITE, warning="", invite=lambda: INVITE)
EVERYDAY_NAMES = ("Ana", "Ben", "Chloe", "Dev", "Eli")
AWKWARD_NAMES = (
    "Wolfgangmmmmm",
    "Maximilianuss",
    "عبد الرحمن",
    "🎉Party🦄🎈",
    "Mary-Margaret",
    "Дмитрий",
    "Jo",
    "שרה לוי",
    "Bartholomewww",
)
LONGEST_TALK = "I would never, ever lie to you about something as important as that, my friend!!"


@dataclass
class Scene:
    name: str
    now: float
    phone: dict
    big_screen: dict | None
    local: dict = field(default_factory=dict)  # what only the phone's page knows


class Party(Room):
    """One laptop with a phone for each name, and its big screen. The first phone is pictured."""

    def __init__(self, title, names, game="doubt", bots=0, **rules):
        self.title, self.scenes = title, []
        self.world = World(7, pace=1.0)
        laptop = self.world.host(None, replace(PRESETS[game].applied(), **rules))
        self.big_screen = Player(laptop.big_screen(), A_BIG_SCREEN)
        self.players = [self.big_screen]
        self.phones = []
        for name in names:
            phone = Player(laptop.phone(name), A_PHONE, coached=False)
            phone.profile.phones = PHONES
            self.phones.append(phone)
            self.players.append(phone)
            self.wait(0.5)
        self.me = self.host = self.phones[0]
        for _ in range(bots):
            self.me.do(do.AddBot("easy"))
        self.wait(5)

    def arrive_late(self, name):
        phone = Player(self.me.machine.laptop.phone(name), A_PHONE)
        self.wait(4)
        return phone

    def shoot(self, name, phone=None, **local):
        """A scene that only opens a sheet has nothing new for the big screen."""
        self.wait(0.05)
        now = self.world.now
        sent = _as_sent((phone or self.me).state, now)
        watched = _as_sent(replace(self.big_screen.state, invite=INVITE), now)
        is_private = local or phone or sent["question"] or sent["invite"]
        scene = Scene(f"{self.title}, {name}", now, sent, None if is_private else watched, local)
        self.scenes.append(scene)

    @property
    def felt(self):
        return self.me.state.felt

    def until_the_turn_of(self, phone):
        others = [each for each in self.phones if each is not phone]
        self.until(lambda: phone.state.felt and phone.state.felt.my_turn, others)

    def play(self, phone, count):
        """The highest cards, which are seldom true."""
        self.until_the_turn_of(phone)
        phone.pick(*phone.state.hand.cards[-count:])
        if choices := phone.state.hand.choices:
            phone.do(do.Claim(choices[0].rank))
        assert phone.do(do.Play()), phone.state.notice
        self.wait(1)

    def doubt(self, doubter):
        assert doubter.do(do.Doubt()), doubter.state.notice
        self.wait(1.3)
        self.shoot("cards turn")
        self.until(lambda: self.felt.reveal and self.felt.reveal.lied is not None)
        self.wait(0.5)
        self.shoot("a verdict")

    def begin(self):
        self.shoot("the lobby")
        self.me.do(do.Deal())
        self.until(lambda: self.felt and self.felt.shuffle and self.felt.shuffle.holder)
        self.shoot("the shuffle")
        self.until(lambda: self.felt.beat is Beat.TURN)
        self.shoot("the first turn")

    def end(self):
        self.until(lambda: self.me.state.show, self.phones)
        self.shoot("the winner")
        for part, name in ((Part.REEL, "the reel"), (Part.AWARDS, "an award")):
            self.until(lambda part=part: self.me.state.show.part is part)
            self.wait(2.5)
            self.shoot(name)
        self.until(lambda: not self.me.state.show)
        if self.me.state.podium:
            self.shoot("the crown")
            for player in self.players:
                player.do(do.Dismiss())
        self.shoot("the results")


def _as_sent(state, now):
    event = json.loads(Feed().event(Snapshot.of(state, 0, "marmalade trombone"), now))
    return event["public"] | event["private"]


def five_friends():
    party = Party("5", EVERYDAY_NAMES, max_plays=14)
    ana, ben, chloe, dev, eli = party.phones
    party.shoot("a guest's lobby", ben)
    ana.do(do.InvitePhones())
    party.shoot("an invitation")
    ana.do(do.Dismiss())
    party.begin()
    party.play(eli, 2)
    party.shoot("a claim, and I am next")
    party.until_the_turn_of(ana)
    party.shoot("my turn")
    ana.pick(*ana.state.hand.cards[2:4])
    party.shoot("picked")
    for sheet in ("menu", "talk", "log", "track", "rules"):
        party.shoot(f"the {sheet} sheet", sheet=sheet)
    party.shoot("a notice", notice="That claim has only just been made. Read it, then doubt again.")
    party.play(ana, 3)
    party.shoot("my claim")
    party.play(ben, 4)
    chloe.do(do.Say("Liar!"))
    party.shoot("a claim")
    party.doubt(dev)
    party.until_the_turn_of(chloe)
    party.shoot("a latecomer's page", party.arrive_late("Farid"))
    eli.machine.send(Asleep(True))
    ana.do(do.Hide())
    party.shoot("another's turn, with my hand hidden")
    eli.machine.send(Asleep(False))
    ana.do(do.Unhide())
    ben.do(do.Pause())
    party.shoot("a pause")
    ana.do(do.Leave())
    party.shoot("a question")
    ana.answer("no")
    ben.do(do.GoOn())
    party.end()
    party.shoot("seats and rules", sheet="table")
    ana.do(do.ShowPodium())
    party.shoot("the podium")
    ben.do(do.Leave())
    if ben.state.question:
        ben.answer("yes")
    party.wait(1)
    party.shoot("a leaver's page", ben)
    ana.machine.laptop.stop()
    party.shoot("the laptop has stopped")
    return party.scenes


def two_with_two_decks():
    """I take pile after pile, until I hold 96 cards."""
    party = Party("2", AWKWARD_NAMES[:2], decks=2, hand_size=52)
    me, rival = party.phones
    party.begin()
    while (held := len(rival.state.hand.cards)) > 8:
        party.play(rival, min(8, held - 8))
        party.play(me, 1)
    party.play(rival, 1)
    party.shoot("a tall pile")
    party.until_the_turn_of(me)
    false = [face for face in me.state.hand.cards if not face.marked]
    me.pick(*false[:8])
    me.do(do.Play())
    party.wait(1)
    party.doubt(rival)
    party.play(rival, 6)
    party.until_the_turn_of(me)
    party.shoot(f"{len(me.state.hand.cards)} cards")
    party.shoot("one card", rival)
    party.play(me, 1)
    party.play(rival, 1)
    party.shoot("a last card")
    return party.scenes


def ten_in_teams():
    party = Party("10", AWKWARD_NAMES, "bluff", bots=1, teams=2, max_plays=12)
    me, second, third = party.phones[:3]
    me.do(do.Set("first-to", "1"))
    party.begin()
    party.until_the_turn_of(me)
    me.pick(*sorted(me.state.hand.cards, key=lambda face: rank_of(face.card))[::4])
    party.shoot("picked")
    party.play(second, 4)
    third.do(do.Say(LONGEST_TALK))
    party.shoot("a claim, with talk")
    party.doubt(me)
    party.until(lambda: party.me.state.banners)
    party.shoot("someone is late")
    party.end()
    return party.scenes


def naming_a_rank():
    party = Party("5 at Cheat", AWKWARD_NAMES[:5], "cheat")
    party.me.do(do.Deal())
    first = party.until_dealt()[0]
    party.wait(13)
    first.pick(*first.state.hand.cards[::5])
    party.shoot("naming any rank", first)
    party.play(first, 1)
    party.until_the_turn_of(party.me)
    party.me.pick(*party.me.state.hand.cards[::5])
    party.shoot("naming a near rank")
    assert party.me.do(do.PickTrue()) and party.me.do(do.Play())
    party.wait(1)
    party.doubt(party.phones[2])
    return party.scenes


def the_lesson():
    """Its first step, and the one with the longest tip."""
    scenes = []
    session = Session(lambda command: None, FakeProfile(name="Ana"), MY_OWN_SEAT)
    lesson = Lesson(lambda update: session.follow(update, 10 * len(scenes)))
    while not session.view.game.result:
        now = 10 * len(scenes) + 9
        scenes.append(Scene("the lesson", now, _as_sent(session.state(now), now), None))
        if lesson.waits:
            lesson.obey(session.view.tip_move)
        else:
            lesson.step()
    wordiest = max(scenes, key=lambda scene: len(scene.phone["tip"]["text"]))
    return [scenes[0], replace(wordiest, name="the lesson's longest tip")]


def a_browsers_first_page():
    services = FakeProfile(name="Ana")
    services.tables = lambda: (Listing("1", f"{AWKWARD_NAMES[0]}'s table", "10.0.0.1:1", 3),)
    services.unfinished = lambda: None
    services.lesson = services.solo = services.host = services.watch = lambda listener: None
    home = BrowserHome(services, 0, is_offline=False).over(State(), 0)
    return [Scene("a browser's first page", 0, _as_sent(home, 0), None)]


def every_scene():
    stagings = five_friends, two_with_two_decks, ten_in_teams, naming_a_rank
    stagings += the_lesson, a_browsers_first_page
    return [scene for stage in stagings for scene in stage()]
