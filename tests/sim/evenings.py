"""Whole evenings on one to three laptops, played through the real sessions.

People do only what their screens offer. They lock their phones, dawdle, go home, come back, arrive
late and sit out, while laptops crash, stop, sleep and lose each other.
"""

from collections import Counter, defaultdict

from p2pdoubt.api.commands import Asleep
from p2pdoubt.api.evening import wins_in
from p2pdoubt.api.views import Ending
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.session import intents as do
from p2pdoubt.session.words.evening import Standings
from tests.session.front_end import Player
from tests.sim.world import GUEST, World

_RULES = HouseRules(hand_size=2, max_plays=3)
_GLANCE_S = 1.0
_FAULTY_FOR_S = 240
_A_GAME_ENDS_WITHIN_S = 600
_MOST_PEOPLE = 6
_OF_PEOPLE = (*4 * ["lock"], "dawdle", "arrive", "go_home", "sit_out")
MISHAPS = (*_OF_PEOPLE, "crash", "stop", "close_the_lid", "split", "set_a_match")


class Guest(Player):
    def __init__(self, screen):
        super().__init__(screen)
        self.looks_up_at = 0.0  # until then they are in the kitchen, or their phone is locked
        self.is_locked = False

    @property
    def is_here(self):
        laptop = self.machine.laptop
        return laptop.alive and not laptop.asleep and not self.machine.has_left


class SimulatedEvening:
    def __init__(self, seed):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.stats = Counter()
        self.results = defaultdict(dict)  # by a game's number and then its head: the winners' ids
        self.out_of_reach = defaultdict(set)  # the laptops that were, by a game's number
        self.chose_to_split = set()  # the numbers of games
        self.is_impatient = rng.random() < 0.4
        self.is_faulty = True
        is_a_party = rng.random() < 0.5
        first = world.host(None if is_a_party else GUEST, _RULES, bots=rng.choice([0, 0, 1]))
        self.laptops = [first, *(world.join(GUEST) for _ in range(rng.randrange(3)))]
        self.guests = [Guest(laptop) for laptop in self.laptops if laptop.role]
        self.big_screen = Guest(first.big_screen())
        while len(self.guests) < 3:
            self._arrive()
        world.wait(2)

    def run(self, mishaps):
        world, rng = self.world, self.rng
        end = world.now + _FAULTY_FOR_S
        while world.now < end:
            if rng.random() < 0.12:
                mishap = rng.choice(mishaps)
                self.stats[mishap] += 1
                getattr(self, f"_{mishap}")()
            self._live_a_moment()
        self._calm_down()
        self._play_a_game("nobody who is awake can move the table on")
        self._play_a_game("nobody who is awake can move the table on")
        self._check_the_end()
        self.stats["games"] += len(self.results)
        return self.stats

    # What happens to people and laptops.

    def _phones(self):
        return [g for g in self.guests if g.is_here and g.machine.laptop is not g.machine]

    def _arrive(self, name=None, laptop=None):
        laptop = laptop or self.rng.choice(self.laptops)
        staying = [guest for guest in self.guests if not guest.machine.has_left]
        if laptop.alive and not laptop.asleep and len(staying) < _MOST_PEOPLE:
            self.guests.append(Guest(laptop.phone(name or f"Guest {len(self.guests)}")))

    def _lock(self):
        for guest in self.rng.sample(self._phones(), min(1, len(self._phones()))):
            guest.is_locked = True
            guest.looks_up_at = self.world.now + self.rng.choice([5, 30, 100, 10**6])
            guest.machine.send(Asleep(True))

    def _dawdle(self):
        guest = self.rng.choice(self.guests)
        guest.looks_up_at = max(guest.looks_up_at, self.world.now + self.rng.choice([30, 100]))

    def _go_home(self):
        """The last person at a laptop stays, since it would have nobody to come back for."""
        guest = self.rng.choice(self.guests)
        laptop = guest.machine.laptop
        company = [g for g in self.guests if g.machine.laptop is laptop and not g.machine.has_left]
        if guest.is_here and not guest.is_locked and len(company) > 1:
            guest.do(do.Leave())
            if guest.state.question and guest.state.question.mine:
                guest.answer("yes")
            name = guest.machine.name
            self.world.at(self.world.now + 40, lambda: self._come_back(guest, name, laptop))

    def _come_back(self, guest, name, laptop):
        if self.is_faulty and guest.machine.has_left:
            self._arrive(name, laptop)

    def _sit_out(self):
        guest = self.rng.choice(self.guests)
        if guest.is_here and guest.state.may(do.SitOut):
            guest.do(do.SitOut())
            guest.looks_up_at = max(guest.looks_up_at, self.world.now + 20)

    def _set_a_match(self):
        for guest in self.guests:
            if guest.is_here and guest.state.lobby and guest.state.lobby.hosting:
                guest.do(do.Set("first-to", self.rng.choice(["1", "2", "3", "off"])))

    def _crash(self):
        for laptop in self.rng.sample(self.laptops, self.rng.randint(1, len(self.laptops))):
            if laptop.alive:
                laptop.crash()
                self._later(self._resume, laptop)

    def _stop(self):
        laptop = self.rng.choice(self.laptops)
        if laptop.alive and not laptop.asleep:
            laptop.stop()
            self._later(self._resume, laptop)

    def _close_the_lid(self):
        self.rng.choice(self.laptops).asleep = True
        self._later(self.world.heal)

    def _split(self):
        self.world.split([self.rng.choice(self.laptops)])
        self._later(self.world.heal)

    def _later(self, action, *arguments):
        self.world.at(self.world.now + self.rng.choice([1, 12, 30, 70]), lambda: action(*arguments))

    def _resume(self, laptop):
        if laptop.alive or not laptop.credentials:
            return
        laptop.asleep = False
        everyone = (*self.guests, self.big_screen)
        staying = [g for g in everyone if g.machine.laptop is laptop and not g.machine.has_left]
        for guest in staying:
            guest.begin_again()
        laptop.resume()
        for guest in staying:
            guest.machine.send(Asleep(guest.is_locked))

    def _calm_down(self):
        self.is_faulty = False
        for _ in range(90):
            self._live_a_moment()
        for laptop in self.laptops:
            self._resume(laptop)
        # Whoever is gone for the night stays asleep, but two people are needed for a game.
        while sum(g.is_here and g.looks_up_at <= self.world.now for g in self.guests) < 2:
            self.guests.append(Guest(self.laptops[0].phone(f"Guest {len(self.guests)}")))

    # What people do.

    def _live_a_moment(self, *, starts_games=True):
        self.world.wait(_GLANCE_S)
        self._note_who_is_out_of_reach()
        for guest in self.guests:
            if guest.is_here and guest.looks_up_at <= self.world.now:
                self._look_at_the_screen(guest, starts_games)
            self._check_nobody_is_thrown_out(guest)
        for laptop in self.laptops:
            self._note_the_result(laptop)

    def _look_at_the_screen(self, guest, starts_games):
        if guest.is_locked:
            guest.is_locked = False
            guest.machine.send(Asleep(False))
        state, view = guest.state, guest.machine.view
        if view.stand_in or view.is_absent:
            self.stats["seats taken back"] += 1
            guest.do(do.Touch())
        elif state.question:
            self._answer(guest, state.question)
        elif state.felt:
            guest.take_part()
        elif state.lobby and starts_games and self.rng.random() < 0.2:
            is_apart = view.lobby.out_of_reach
            if is_apart and state.lobby.hosting:
                if self.is_impatient and guest.do(do.Deal()):
                    self.chose_to_split.add(view.lobby.number)
            elif self.chose_to_split and state.lobby.problem and not self.is_faulty:
                guest.do(do.AddBot("easy"))  # Whoever chose to go on alone needs an opponent.
            elif state.may(do.Rematch):
                guest.do(do.Rematch())
            elif state.may(do.Deal) and not state.results:
                guest.do(do.Deal())

    def _answer(self, guest, question):
        names = [answer.name for answer in question.answers]
        game = guest.machine.game
        if "bot" in names:
            self.stats["stand-ins asked for"] += 1
            guest.answer("bot")
        elif question.title == "Play the next game?":
            guest.answer("yes")
        elif self._would_go_on(game):
            self.chose_to_split.add(game.number)
            guest.answer("yes")
        else:
            guest.answer("no")

    def _would_go_on(self, game):
        """People agree at once about someone who is only slow, so no such question may come."""
        if game is None or game.vote is None:
            return False
        return game.vote.stalled or (self.is_impatient and self.is_faulty)

    def _play_a_game(self, complaint):
        def latest():
            return max(self.results, default=0)

        played, give_up_at = latest(), self.world.now + _A_GAME_ENDS_WITHIN_S
        while latest() == played:
            assert self.world.now < give_up_at, complaint
            self._live_a_moment()

    # The checks.

    def _note_who_is_out_of_reach(self):
        numbers = {laptop.report.number for laptop in self.laptops}
        for one in self.laptops:
            if not one.alive or not all(self.world.reachable(one, other) for other in self.laptops):
                for number in numbers:
                    self.out_of_reach[number].add(one)

    def _note_the_result(self, laptop):
        live_game = laptop.participant.live_game
        if live_game is None or not live_game.seats:
            return
        number = live_game.roster.number
        for other in self.laptops:
            if set(live_game.roster.seats_on(other.key)) & set(live_game.game.removed):
                assert other in self.out_of_reach[number], "a laptop in reach loses its seats"
        if live_game.result and live_game.result.ending is not Ending.REMOVED:
            winners = [live_game.roster.ids[seat] for seat in live_game.result.winners]
            self.results[number][live_game.result.head] = winners
            has_two_winners = sum(map(bool, self.results[number].values())) > 1
            was_chosen = any(chosen <= number for chosen in self.chose_to_split)
            assert was_chosen or not has_two_winners, "two winners, though nobody chose to split"

    def _check_nobody_is_thrown_out(self, guest):
        assert guest.machine.problem is None, (
            f"someone in reach loses a seat: {guest.machine.problem}"
        )

    def _check_the_end(self):
        def is_in_a_lobby(guest):
            return guest.machine.view.lobby and guest.machine.view.lobby.starts_at is None

        here = [guest for guest in self.guests if guest.is_here]
        for _ in range(_A_GAME_ENDS_WITHIN_S):
            self._live_a_moment(starts_games=False)
            if all(map(is_in_a_lobby, here)):
                break
        for _ in range(30):
            self._live_a_moment(starts_games=False)
        tables = {laptop.report.board.host for laptop in self.laptops if laptop.alive}
        if len(tables) > 1 or any(len(heads) > 1 for heads in self.results.values()):
            assert self.chose_to_split, "the table has split, though nobody chose that"
            self.stats["split by choice"] += 1
            return
        views = [guest.machine.view for guest in (*here, self.big_screen)]
        podiums = {tuple(Standings(view.evening, crowning=False).summary()) for view in views}
        assert len({view.evening for view in views}) == len(podiums) == 1, "the screens disagree"
        evening, lobby = views[0].evening, views[0].lobby
        won = Counter(w for heads in self.results.values() for each in heads.values() for w in each)
        assert wins_in(evening.games) == won, "the score is not the sum of the results"
        in_the_match = wins_in(evening.match)
        assert all(player.wins == in_the_match[player.person.id] for player in lobby.players)
        awake = (guest for guest in here if not guest.is_locked)
        assert all(g.machine.view.lobby.me is not None for g in awake), "someone awake has no seat"


def run(seed, mishaps=MISHAPS):
    return SimulatedEvening(seed).run(mishaps)
