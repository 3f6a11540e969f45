"""A verifier that follows docs/protocol.md and imports nothing of ours, run on the sample."""

import hashlib
import itertools
from functools import reduce
from pathlib import Path

import msgpack
from nacl import bindings as sodium
from nacl.signing import VerifyKey

Q = 2**252 + 27742317777372353535851937790883648493
G = bytes.fromhex("58" + "66" * 31)
ZERO = b"\x01" + bytes(31)


def F(*parts):
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def H(label, *parts):
    return hashlib.sha256(F(b"p2pdoubt/1/" + label, *parts)).digest()


def scalar(value):
    return (value % Q).to_bytes(32, "little")


def total(terms):
    points = (sodium.crypto_scalarmult_ed25519_noclamp(scalar(c), p) for c, p in terms if c % Q)
    return reduce(sodium.crypto_core_ed25519_add, points, ZERO)


def generator(i):
    seed = hashlib.sha256(b"p2pdoubt/1/generator" + i.to_bytes(4, "big")).digest()
    return sodium.crypto_core_ed25519_from_uniform(seed)


def com(values, r):
    return [(value, generator(i)) for i, value in enumerate([r, *values])]


def chunks(data, size=32):
    return [data[at : at + size] for at in range(0, len(data), size)]


def cards(data):
    return [tuple(chunks(card)) for card in chunks(data, 64)]


def flat(deck):
    return b"".join(a + b for a, b in deck)


def turned_down(card, key):
    return G, total([(card + 1, G), (1, key)])


class Proof:
    def __init__(self, message, data, key):
        game, number, head, author = message[:4]
        self.state, self.data, self.key = hashlib.sha512(), data, key
        self.absorb(b"p2pdoubt/1/proof", F(game, number.to_bytes(8, "big"), head, bytes([author])))
        self.K = [(1, key)], [(0, 1, G)]

    def absorb(self, label, data):
        self.state.update(F(label, data))

    def challenge(self, label):
        self.absorb(b"challenge", label)
        return 1 + int.from_bytes(self.state.digest(), "little") % (Q - 1)

    def read(self, label, count):
        data, self.data = self.data[: 32 * count], self.data[32 * count :]
        self.absorb(label, data)
        return [
            item if label == b"points" else int.from_bytes(item, "little") for item in chunks(data)
        ]

    def fold(self, data, count):
        self.absorb(b"fold", data)
        return [self.challenge(b"k") for _ in range(count)]

    def linear(self, *equations):
        for left, right in equations:
            self.absorb(b"known", b"".join(scalar(c) + p for c, p in left))
            self.absorb(
                b"unknown", b"".join(j.to_bytes(4, "big") + scalar(c) + p for j, c, p in right)
            )
        points, e = self.read(b"points", len(equations)), self.challenge(b"linear")
        z = self.read(b"scalars", len(self.data) // 32)
        for (left, right), t in zip(equations, points, strict=True):
            expected = total([(1, t), *((e * c, p) for c, p in left)])
            assert total((z[j] * c, p) for j, c, p in right) == expected

    def shares(self, deck, shares):
        k = self.fold(self.key + flat(deck) + shares, len(deck))
        right = [(0, k[i], a) for i, (a, _) in enumerate(deck)]
        self.linear(self.K, (list(zip(k, chunks(shares), strict=True)), right))

    def show(self, deck, faces):
        rows = zip(deck, faces, strict=True)
        self.linear(self.K, *(([(1, b), (-c - 1, G)], [(0, 1, a)]) for (a, b), c in rows))

    def hand_over(self, y, old, new):
        k = self.fold(self.key + y + flat(old) + flat(new), len(old))
        rows = list(zip(k, old, new, strict=True))
        moved = [term for k, old, new in rows for term in ((k, new[1]), (-k, old[1]))]
        masks = [(1, 1, y), *((0, -k, old[0]) for k, old, _ in rows)]
        self.linear(self.K, ([(k, new[0]) for k, _, new in rows], [(1, 1, G)]), (moved, masks))

    def lack(self, hand, faces):
        equations = []
        for i, ((A, B), c) in enumerate(itertools.product(hand, faces)):
            a, b = 2 * i, 2 * i + 1
            equations.append(([(1, G)], [(a, 1, A), (b, -1, B), (b, c + 1, G)]))
            equations.append(([], [(a, 1, G), (b, -1, self.key)]))
        self.linear(*equations)

    def shuffle(self, P, old, new, opening=False):
        n, X = len(old), self.key
        for label, data in ((b"shuffle", X + P), (b"before", flat(old)), (b"after", flat(new))):
            self.absorb(label, data)
        x, (C,) = self.challenge(b"x"), self.read(b"points", 1)
        y, z = self.challenge(b"y"), self.challenge(b"z")
        (c_d, c_small, c_big), e = self.read(b"points", 3), self.challenge(b"product")
        a, middle, (r, s) = (self.read(b"scalars", count) for count in (n, n - 2, 2))
        xs = [pow(x, i, Q) for i in range(1, n + 1)]
        b = [a[0], *middle, reduce(lambda p, i: p * (y * (i + 1) + xs[i] - z) % Q, range(n), e)]
        assert total(com(a, r)) == total([(e * y, P), (e, C), *com([-e * z] * n, 0), (1, c_d)])
        steps = [e * b[i + 1] - b[i] * a[i + 1] for i in range(n - 1)]
        assert total(com(steps, s)) == total([(e, c_big), (1, c_small)])
        lefts = [[(xs[i], old[i][half]) for i in range(n)] for half in (0, 1)]
        if opening:
            lefts = [(sum(xs), G)], [(sum(xs[c] * (c + 1) for c in range(n)), G), (sum(xs), X)]
        self.linear(
            ([(1, C)], [*((i, 1, generator(i + 1)) for i in range(n)), (n, 1, generator(0))]),
            (lefts[0], [*((i, 1, new[i][0]) for i in range(n)), (n + 1, 1, G)]),
            (lefts[1], [*((i, 1, new[i][1]) for i in range(n)), (n + 1, 1, X)]),
        )


def sample_rounds():
    """Checks signatures and heads, and gives the game id and each step's messages."""
    data = (Path(__file__).parent.parent / "samples" / "record-1.p2pdoubt").read_bytes()
    data, entries = data.removeprefix(b"p2pdoubt record 1\n"), []
    while size := int.from_bytes(data[:4], "big"):
        entries.append(data[8 : 8 + size])
        data = data[8 + size :]
    chairs, steps = msgpack.unpackb(entries[0])[6], []
    head = game = H(b"game", entries[0])
    for _, step in itertools.groupby(entries[1:], lambda signed: msgpack.unpackb(signed[64:])[1]):
        step = list(step)
        messages = [msgpack.unpackb(signed[64:]) for signed in step]
        for signed, message in zip(step, messages, strict=True):
            VerifyKey(chairs[message[3]][1]).verify(
                b"p2pdoubt/1/message\0" + signed[64:], signed[:64]
            )
            assert message[:3] == [game, len(steps), head]
        steps.append(messages)
        if messages[0][4][0] == "vote":
            head = H(b"removal", head, messages[0][4][3].to_bytes(2, "big"))
        else:
            head = H(b"round", head, *(H(b"payload", signed[64:]) for signed in step))
    return game, steps


def check_the_deal(game, steps):
    commits, reveals, *shuffles, proofs, deals = steps[:8]
    keys, nonces, orders = zip(*(message[5][1:4] for message in reveals), strict=True)
    for i, message in enumerate(reveals):
        assert commits[i][5][1] == H(b"commit", game, bytes([0, i]), keys[i], nonces[i], orders[i])
        proof = Proof(message, message[5][4], keys[i])
        proof.linear(proof.K)
    X = total((1, key) for key in keys)
    decks = [[turned_down(c, X) for c in range(52)], *(cards(m[5][1]) for (m,) in shuffles)]
    for i, message in enumerate(proofs):
        Proof(message, message[5][1], X).shuffle(orders[i], *decks[i : i + 2], opening=i == 0)
    dealer = int.from_bytes(H(b"table", game, *nonces)[4:], "big") % 4
    dealt = [(card, (dealer + 1 + j) % 4) for j, card in enumerate(decks[-1])]
    for i, message in enumerate(deals):
        Proof(message, message[5][2], keys[i]).shares(
            [c for c, to in dealt if to != i], message[5][1]
        )
    shares, hands = [chunks(message[5][1]) for message in deals], [[], [], [], []]
    for (a, b), to in dealt:
        hands[to].append(
            (a, total([(1, b), *((-1, shares[i].pop(0)) for i in range(4) if i != to)]))
        )
    return keys, hands


def test_the_sample_verifies_by_the_document_alone():
    game, steps = sample_rounds()
    keys, hands = check_the_deal(game, steps)
    pile, rank, checked, handed, shown = [], 0, set(), {}, None
    for step in steps[8:-1]:
        if step[0][4][0] == "vote":
            gone = step[0][4][3]
            pile = [play for play in pile if not gone >> play[0] & 1]
            continue
        last = {message[5][0] for message in step}
        checked |= last
        if last == {"call"}:
            doubters = [message[3] for message in step if message[5][1]]
        for message in step:
            seat, (kind, *values) = message[3], message[5]
            proof, hand = Proof(message, values[-1], keys[seat]), hands[seat]
            if kind == "lead" and values[0] is None:
                proof.lack(hand, [0])
            elif kind == "lead":
                proof.show([hand[values[0]]], [0])
            elif kind == "skip":
                proof.lack(hand, range(4 * rank, 4 * rank + 4))
                rank = (rank + 1) % 13
            elif kind == "play":
                pile.append((seat, [hand[at] for at in values[0]]))
                hands[seat] = [card for at, card in enumerate(hand) if at not in values[0]]
                claimed, rank = values[1], (values[1] + 1) % 13
            elif kind == "show":
                proof.show(pile.pop()[1], shown := values[0])
                lied = any(card // 4 != claimed for card in shown)
                picker = seat if lied else min(doubters, key=lambda other: (other - seat) % 4)
            elif kind == "hand-over":
                old = [card for owner, play in pile if owner == seat for card in play]
                handed[seat] = cards(values[0])
                proof.hand_over(keys[picker], old, handed[seat])
            elif kind == "hide":
                for owner, play in pile if shown else ():
                    hand += play if owner == seat else [handed[owner].pop(0) for _ in play]
                hand += [turned_down(card, keys[seat]) for card in shown or ()]
                hands[seat], pile, shown = cards(values[1]), [], None
                proof.shuffle(values[0], hand, hands[seat])
    assert checked == {"lead", "play", "skip", "call", "show", "hand-over", "hide"}
