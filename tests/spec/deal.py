"""One deal: what its rounds have fixed, from the commitments to the hands."""

from .notation import G, H, is_bin, is_scalar, little, split, times, total


class Deal:
    def __init__(self, number, seats, rules):
        self.number, self.seats, self.rules = number, seats, rules
        self.commitments, self.keys, self.permutations = {}, {}, {}
        self.seed = self.joint_key = self.dealer = self.hands = None
        self.decks = []  # Each seat's, as far as they have shuffled.

    @property
    def next_shuffler(self):
        return self.seats[len(self.decks)]

    def dealt(self):
        """Each card that is dealt, with the seat that gets it."""
        count, first = len(self.seats), self.seats.index(self.dealer) + 1
        cards = split(self.decks[-1], 64)
        if self.rules.hand_size:
            cards = cards[: self.rules.hand_size * count]
        return [(card, self.seats[(first + j) % count]) for j, card in enumerate(cards)]

    def dealt_to_others(self, seat):
        return [card for card, holder in self.dealt() if holder != seat]

    def take(self, messages):
        """Takes a complete round, and gives the kind that is due next, or None."""
        bodies = {message.author: message.body for message in messages}
        match messages[0].body:
            case ["commit", _]:
                self.commitments = {seat: body[1] for seat, body in bodies.items()}
                return "reveal"
            case ["reveal", *_]:
                self.reveal(messages[0].game, bodies)
                return "shuffle"
            case ["shuffle", cards]:
                self.decks.append(cards)
                return "prove" if len(self.decks) == len(self.seats) else "shuffle"
            case ["prove", _]:
                return "deal"
        self.uncover({seat: split(body[1], 32) for seat, body in bodies.items()})
        return None

    def reveal(self, game, bodies):
        self.keys = {seat: body[1] for seat, body in bodies.items()}
        self.permutations = {seat: body[3] for seat, body in bodies.items()}
        self.seed = H(b"table", game, *(body[2] for body in bodies.values()))
        self.dealer = self.seats[int.from_bytes(self.seed[4:], "big") % len(self.seats)]
        self.joint_key = total((1, key) for key in self.keys.values())

    def uncover(self, shares):
        self.hands = {seat: [] for seat in self.seats}
        for card, holder in self.dealt():
            masks = [(-1, shares[seat].pop(0)) for seat in self.seats if seat != holder]
            self.hands[holder].append(card[:32] + total([(1, card[32:]), *masks]))

    def is_opened_by(self, seat, secret):
        if not is_bin(secret):
            return False
        return (
            seat in self.keys and is_scalar(secret) and times(little(secret), G) == self.keys[seat]
        )
