"""The state at a head, and how each step changes it. Every move given here is valid."""

from dataclasses import dataclass

from .deal import Deal
from .notation import H, split, turned_down, u

ANY_RANK = frozenset(range(13))
JOKERS = (52, 53)
DEALING = ("commit", "reveal", "shuffle", "prove", "deal")


@dataclass
class Play:
    player: int
    rank: int
    cards: list[bytes]
    shown: list[int] | None = None  # The faces, while the play waits for the hand-over.


def ranks(*some):
    return frozenset(rank % 13 for rank in some)


class Game:
    def __init__(self, roster, may_resign):
        self.id, self.rules, self.may_resign = roster.game, roster.rules, may_resign
        self.head, self.round = roster.game, 0
        self.seats = list(range(len(roster.keys)))
        self.removed, self.out, self.forfeited = [], [], []
        self.deal, self.dealer = Deal(0, self.seats, self.rules), 0
        self.hands, self.pile, self.plays = {seat: [] for seat in self.seats}, [], 0
        self.due = "commit"  # A kind of message, or `turn`, or None once the game is over.
        self.turn = self.last_player = self.doubter = self.picker = None
        self.passed, self.hiders, self.ace_holders = set(), [], []
        counting = self.rules.ranks in ("up", "down")
        self.ranks_due = ranks(self.rules.start_rank) if counting else ANY_RANK

    @property
    def remaining(self):
        return [seat for seat in self.seats if seat not in self.removed]

    @property
    def active(self):
        return [seat for seat in self.seats if seat not in self.out + self.forfeited]

    @property
    def is_over(self):
        return self.due is None

    @property
    def has_two_teams(self):
        return len({self.team(seat) for seat in self.active}) >= 2

    @property
    def is_decided(self):
        won = self.out and not self.rules.places
        return won or self.plays == self.rules.max_plays or not self.has_two_teams

    def team(self, seat):
        return seat % self.rules.teams

    def leftwards(self, seat, among):
        """The seats `among`, starting at the left of `seat`, which itself comes last."""
        return sorted(among, key=lambda other: (other - seat - 1) % len(self.seats))

    def next(self, seat):
        return self.leftwards(seat, self.active)[0]

    def itself_or_next(self, seat):
        return seat if seat in self.active else self.next(seat)

    def face_down_in_pile(self, seat):
        plays = [play for play in self.pile if play.player == seat and not play.shown]
        return [card for play in plays for card in play.cards]

    def authors(self):
        match self.due:
            case None:
                return []
            case "shuffle":
                return [self.deal.next_shuffler]
            case "turn":
                return [self.turn]
            case "call":
                return [s for s in self.active if self.team(s) != self.team(self.last_player)]
            case "show":
                return [self.last_player]
            case "hand-over":
                return [s for s in self.remaining if s != self.picker and self.face_down_in_pile(s)]
            case "hide":
                return self.hiders
        return self.remaining

    def places(self):
        from_dealer = self.leftwards(self.dealer, self.active)
        by_cards = sorted(from_dealer, key=lambda seat: len(self.hands[seat]))
        return self.out + by_cards + self.forfeited[::-1]

    def winners(self):
        if not self.is_over or (len(self.remaining) == 1 and not self.out):
            return []
        places = self.places()
        team = [seat for seat in places if self.team(seat) == self.team(places[0])]
        return [seat for seat in team if seat not in self.forfeited]

    def complete_round(self, messages):
        self.head = H(b"round", self.head, *(message.ident for message in messages))
        self.round += 1
        fields = {message.author: message.body[1:] for message in messages}
        match messages[0].body:
            case [kind, *_] if kind in DEALING:
                self.due = self.deal.take(messages)
                if self.due is None:
                    self.start()
            case ["lead", *_]:
                self.lead([seat for seat, (position, _) in fields.items() if position is not None])
            case ["play", positions, rank]:
                self.play(positions, rank)
            case ["skip", _] | ["pass"]:
                self.skip_or_pass()
            case ["resign"]:
                self.forfeited.append(self.turn)
                self.turn = self.next(self.turn)
                self.settle()
            case ["call", _]:
                self.calls([seat for seat, (doubts,) in fields.items() if doubts])
            case ["show", faces, _]:
                self.show(faces)
            case ["hand-over", *_]:
                self.pick_up({seat: split(cards, 64) for seat, (cards, _) in fields.items()})
            case ["hide", *_]:
                self.hands |= {seat: split(cards, 64) for seat, (_, cards, _) in fields.items()}
                self.hiders, self.due = [], "turn"

    def start(self):
        self.hands |= self.deal.hands
        self.dealer = self.deal.dealer
        self.turn = self.next(self.dealer)
        self.due = "lead" if self.rules.first == "ace" else "turn"

    def lead(self, holders):
        self.ace_holders = self.leftwards(self.dealer, holders)
        self.turn = self.ace_holders[0] if holders else self.next(self.dealer)
        self.hiders = holders
        self.settle()

    def move_ranks_on(self, rank):
        steps = {"up": [1], "down": [-1], "near": [-1, 0, 1], "same": [0]}[self.rules.ranks]
        self.ranks_due = ranks(*(rank + step for step in steps))

    def play(self, positions, rank):
        player, hand = self.turn, self.hands[self.turn]
        self.pile.append(Play(player, rank, [hand[at] for at in positions]))
        self.hands[player] = [card for at, card in enumerate(hand) if at not in positions]
        self.plays += 1
        self.turn, self.last_player, self.passed = self.next(player), player, set()
        self.move_ranks_on(rank)
        self.due = "call"

    def skip_or_pass(self):
        self.passed.add(self.turn)  # Looked at only under `same`, which has no skip.
        self.turn = self.next(self.turn)
        self.move_ranks_on(*self.ranks_due)
        self.settle()

    def let_stand(self):
        if not self.hands[self.last_player]:
            self.out.append(self.last_player)

    def calls(self, doubters):
        if doubters:
            self.doubter, self.due = self.leftwards(self.last_player, doubters)[0], "show"
        else:
            self.let_stand()
            self.settle()

    def show(self, faces):
        play = self.pile[-1]
        if any(face // 4 != play.rank and face not in JOKERS for face in faces):
            self.picker, winner = play.player, self.doubter
        else:
            self.picker, winner = self.doubter, play.player
            self.let_stand()
        if self.rules.lead == "winner":
            self.turn = self.itself_or_next(winner)
        if self.picker in self.removed:
            self.settle()
        elif self.is_decided:
            self.hands[self.picker] += [card for play in self.pile for card in play.cards]
            self.due = None
        else:
            play.shown = faces
            self.await_hand_over()

    def await_hand_over(self):
        self.due = "hand-over"
        if not self.authors():
            self.pick_up({})

    def pick_up(self, handed):
        hand, key = self.hands[self.picker], self.deal.keys[self.picker]
        for play in self.pile:
            if play.shown:
                hand += [turned_down(face, key) for face in play.shown]
            elif play.player == self.picker:
                hand += play.cards
            else:
                hand += [handed[play.player].pop(0) for _ in play.cards]
        self.pile, self.hiders = [], [self.picker]
        if self.rules.sequence == "flexible":
            self.ranks_due = ANY_RANK
        self.settle()

    def settle(self):
        if self.is_decided:
            self.due = None
            return
        if self.rules.ranks == "same":
            if self.pile and set(self.active) - {self.last_player} <= self.passed:
                self.pile, self.turn = [], self.itself_or_next(self.last_player)
            if not self.pile:
                self.ranks_due, self.passed = ANY_RANK, set()
        self.hiders = [seat for seat in self.hiders if len(self.hands[seat]) > 1]
        self.due = "hide" if self.hiders else "turn"

    def remove(self, mask):
        self.head = H(b"removal", self.head, u(16, mask))
        self.round += 1
        leaving = [seat for seat in self.seats if mask >> seat & 1]
        if not leaving:
            return
        self.forfeited += [seat for seat in self.active if seat in leaving]
        self.removed += leaving
        self.hands |= {seat: [] for seat in leaving}
        if self.due in DEALING:
            self.deal, self.due = Deal(self.deal.number + 1, self.remaining, self.rules), "commit"
        latest_play = self.pile[-1] if self.pile else None
        if self.due == "hand-over" and self.picker in leaving:
            latest_play.shown = None
        self.pile = [play for play in self.pile if play.shown or play.player not in self.removed]
        if not self.has_two_teams:
            self.due = None
            return
        if self.turn in leaving:
            self.turn = self.heir_to_the_turn()
        self.carry_on(latest_play)

    def heir_to_the_turn(self):
        if self.rules.first == "ace" and self.plays == 0:
            holders = [seat for seat in self.ace_holders if seat in self.active]
            return holders[0] if holders else self.next(self.dealer)
        return self.next(self.turn)

    def carry_on(self, latest_play):
        """Step 5 of a removal. A round that only starts again needs nothing."""
        if self.due in ("call", "show") and self.last_player in self.removed:
            steps = [-1, 0, 1] if self.rules.ranks == "near" else [0]
            self.ranks_due = ranks(*(latest_play.rank + step for step in steps))
            self.settle()
        elif self.due == "hand-over" and self.picker not in self.removed:
            self.await_hand_over()
        elif self.due in ("turn", "hide", "hand-over"):
            self.settle()
