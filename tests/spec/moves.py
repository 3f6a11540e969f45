"""Judges one move at the state that it names, with the checks in the protocol's order."""

from . import proofs
from .notation import IDENTITY, H, Invalid, is_array, is_bin, is_number, is_point, require, split, u

MALFORMED, NOT_HELD, AGAINST_THE_RULES = Invalid("malformed"), Invalid("not-held"), Invalid("rules")
TURNS = ("play", "skip", "pass", "resign")


def check_move(message, game):
    body = message.body
    require(is_array(body) and body and is_known(body[0], game), MALFORMED)
    kind = body[0]
    require(game.due == ("turn" if kind in TURNS else kind), Invalid("out-of-turn"))
    is_author = message.author in game.authors()
    require(is_author, AGAINST_THE_RULES if kind == "call" else Invalid("out-of-turn"))
    check, field_count = KINDS[kind]
    require(len(body) == 1 + field_count, MALFORMED)
    check(message, game, *body[1:])


def check_with_round(message, game):
    """The shares' points, and the equations of `prove` and `deal`, wait for the whole round."""
    deal, seat = game.deal, message.author
    match message.body:
        case ["prove", proof]:
            at = deal.seats.index(seat)
            claim = proofs.shuffle if at else proofs.opening_shuffle
            old, new = [game.rules.faces, *deal.decks][at : at + 2]
            prove(message, claim, proof, deal.joint_key, deal.permutations[seat], old, new)
        case ["deal", shares, proof]:
            cards = b"".join(deal.dealt_to_others(seat))
            prove(message, proofs.shares, proof, deal.keys[seat], cards, shares, received=shares)


def is_known(kind, game):
    if kind == "pass":
        return game.rules.ranks == "same"
    if kind == "resign":
        return game.may_resign
    return type(kind) is str and kind in KINDS


def bad(message):
    return Invalid(f"bad-{message.body[0]}")


def prove(message, claim, proof, *statement, received=b""):
    fault = proofs.fault(claim, message.context, proof, *statement, received=received)
    require(fault is None, bad(message))


def prove_of_cards(message, game, claim, proof, cards, faces):
    prove(message, claim, proof, game.deal.keys[message.author], b"".join(cards), tuple(faces))


def commit(message, game, commitment):
    require(is_bin(commitment, 32), MALFORMED)


def reveal(message, game, key, nonce, permutation, proof):
    require(all(is_bin(each, 32) for each in (key, nonce, permutation)), MALFORMED)
    require(is_bin(proof), MALFORMED)
    require(is_point(key) and is_point(permutation), bad(message))
    place = u(8, game.deal.number) + u(8, message.author)
    commitment = H(b"commit", game.id, place, key, nonce, permutation)
    require(commitment == game.deal.commitments[message.author], Invalid("broken-commitment"))
    prove(message, proofs.key, proof, key)


def shuffle(message, game, cards):
    require(is_bin(cards, 64 * len(game.rules.faces)), MALFORMED)
    require(all(map(is_point, split(cards, 32))), bad(message))


def shuffle_proof(message, game, proof):
    require(is_bin(proof), MALFORMED)
    runs = proofs.shuffle_runs(len(game.rules.faces))
    require(not proofs.encoding_fault(proof, runs), bad(message))


def deal(message, game, shares, proof):
    count = len(game.deal.dealt_to_others(message.author))
    require(is_bin(shares, 32 * count) and is_bin(proof), MALFORMED)
    require(IDENTITY not in split(shares, 32), bad(message))
    require(not proofs.encoding_fault(proof, proofs.SHARES_RUNS), bad(message))


def lead(message, game, position, proof):
    hand = game.hands[message.author]
    require((position is None or is_number(position)) and is_bin(proof), MALFORMED)
    if position is None:
        prove_of_cards(message, game, proofs.lack, proof, hand, [0])
    else:
        require(position < len(hand), NOT_HELD)
        prove_of_cards(message, game, proofs.show, proof, [hand[position]], [0])


def play(message, game, positions, rank):
    require(is_array(positions) and all(map(is_number, positions)), MALFORMED)
    require(is_number(rank), MALFORMED)
    held = range(len(game.hands[message.author]))
    require(len(set(positions) & set(held)) == len(positions), NOT_HELD)
    require(positions == sorted(positions), MALFORMED)
    require(1 <= len(positions) <= game.rules.max_cards, AGAINST_THE_RULES)
    require(rank in game.ranks_due, AGAINST_THE_RULES)


def skip(message, game, proof):
    require(is_bin(proof), MALFORMED)
    require(game.rules.skip and len(game.ranks_due) == 1, AGAINST_THE_RULES)
    (rank,) = game.ranks_due
    faces = range(4 * rank, 4 * rank + 4)
    prove_of_cards(message, game, proofs.lack, proof, game.hands[message.author], faces)


def pass_(message, game):
    require(len(game.ranks_due) == 1, AGAINST_THE_RULES)


def resign(message, game):
    """Always valid in one's turn."""


def call(message, game, doubts):
    require(type(doubts) is bool, MALFORMED)


def show(message, game, faces, proof):
    cards = game.pile[-1].cards
    require(is_array(faces, len(cards)) and is_bin(proof), MALFORMED)
    require(all(is_number(face) and face in game.rules.faces for face in faces), MALFORMED)
    prove_of_cards(message, game, proofs.show, proof, cards, faces)


def hand_over(message, game, cards, proof):
    old = b"".join(game.face_down_in_pile(message.author))
    require(is_bin(cards, len(old)) and is_bin(proof), MALFORMED)
    keys = game.deal.keys[message.author], game.deal.keys[game.picker]
    prove(message, proofs.hand_over, proof, *keys, old, cards, received=cards)


def hide(message, game, permutation, cards, proof):
    old, key = b"".join(game.hands[message.author]), game.deal.keys[message.author]
    require(is_bin(permutation, 32) and is_bin(cards, len(old)) and is_bin(proof), MALFORMED)
    statement = key, permutation, old, cards
    prove(message, proofs.shuffle, proof, *statement, received=permutation + cards)


# Each kind's check, and how many fields follow the kind.
KINDS = {
    "commit": (commit, 1),
    "reveal": (reveal, 4),
    "shuffle": (shuffle, 1),
    "prove": (shuffle_proof, 1),
    "deal": (deal, 2),
    "lead": (lead, 2),
    "play": (play, 2),
    "skip": (skip, 1),
    "pass": (pass_, 0),
    "resign": (resign, 0),
    "call": (call, 1),
    "show": (show, 2),
    "hand-over": (hand_over, 2),
    "hide": (hide, 3),
}
