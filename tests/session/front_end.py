"""The least front end there is. It knows the session's states and intents, and nothing else."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.session import Session
from p2pdoubt.session.state import Scene
from tests.profile import FakeProfile
from tests.sim.world import PERSON, World

_GLANCE_S = 0.2


class Player:
    """One person, whose session is fed the updates of a simulated laptop or phone."""

    def __init__(self, machine, front_end=None, **preferences):
        self.machine = machine
        self._front_end = front_end or FrontEnd()
        self.profile = FakeProfile(name=machine.name, **preferences)
        self._session = Session(machine.send, self.profile, self._front_end)
        self._heard = 0

    def begin_again(self):
        """Starts a new session, as a laptop that has resumed does before it retells the game."""
        self._heard = len(self.machine.updates)
        self._session = Session(self.machine.send, self.profile, self._front_end)

    @property
    def state(self):
        updates = self.machine.updates
        now = self.machine.world.now
        while self._heard < len(updates):
            self._heard += 1
            self._session.follow(updates[self._heard - 1], now)
        return self._session.state(now)

    def do(self, intent, moment=None):
        moment = self.state.moment if moment is None else moment
        return self._session.act(intent, self.machine.world.now, moment)

    def answer(self, name, text=""):
        assert self.do(do.Answer(name, self.state.question.number, text))

    def pick(self, *faces):
        return self.do(do.Pick(tuple(face.key for face in faces)))

    def take_part(self):
        """Plays my first card on my turn, and lets every other play go."""
        state = self.state
        if state.felt and state.felt.my_turn:
            self.pick(state.hand.cards[0])
            if state.hand.choices:
                self.do(do.Claim(state.hand.choices[0].rank))
            self.do(do.Play())
        elif state.may(do.LetGo):
            self.do(do.LetGo())

    def has_read(self, words):
        return any(words in line.text for line in self.state.log)


class Room:
    """Friends in a lobby, of whom the first is the host."""

    def __init__(self, people, pace=0.0, offline=False, **rules):
        self.world = World(1, pace)
        self.players = [Player(self.world.host(PERSON, offline=offline))]
        self.until(lambda: self.players[0].state.lobby)
        for _ in range(people - 1):
            self.arrive()
        self.host = self.players[0]
        for name, value in rules.items():
            assert self.host.do(do.Set(name.replace("_", "-"), value))

    def arrive(self, name=None):
        player = Player(self.world.join(PERSON, name=name))
        self.players.append(player)
        self.until(lambda: player.state.lobby and player.machine.is_seated)
        return player

    def wait(self, seconds):
        end = self.world.now + seconds
        self.until(lambda: self.world.now >= end)

    def until(self, condition, playing=()):
        """Lets time pass until the condition holds, while those who are `playing` take part."""
        give_up_at = self.world.now + 600
        while True:
            # A session hears its updates only when it is asked for its state.
            states = [player.state for player in self.players]
            if states and condition():
                return
            assert self.world.now < give_up_at, "the evening is stuck"
            for player in playing:
                player.take_part()
            self.world.wait(_GLANCE_S)

    def deal(self):
        """Has the host deal, and gives the players in the order in which they play."""
        self.wait(1)
        assert self.host.do(do.Deal())
        return self.until_dealt()

    def until_dealt(self):
        def is_someones_turn():
            return any(player.state.felt and player.state.felt.my_turn for player in self.players)

        self.until(is_someones_turn)
        self.wait(1)
        first = next(seat for seat, player in enumerate(self.players) if player.state.felt.my_turn)
        return self.players[first:] + self.players[:first]

    def play_out(self):
        def all_see_the_results():
            return all(player.state.scene is Scene.RESULTS for player in self.players)

        self.until(all_see_the_results, playing=self.players)
