"""Decides what a cheat's ending proves."""

from copy import copy

from .messages import COUNTERSIGN, MOVE, OPEN, check_aside, check_envelope
from .moves import check_move, check_with_round
from .notation import Damaged, Invalid, require

MAX_PROPOSALS = 500
PROVES_NOTHING = Damaged("structure")


def check_message(message, game):
    """Raises Invalid if the message is evidence by itself, at this state."""
    check_envelope(message, game)
    (check_move if message.slot == MOVE else check_aside)(message, game)


def reason_against(message, game, check=check_message):
    try:
        check(message, game)
    except Invalid as invalid:
        return invalid.args[0]
    return None


def judge_evidence(evidence, chain, states, end):
    """Gives the cheat and the reason. `states` holds the game by head, and `end` its last state."""
    idents = [message.ident for message in chain + evidence]
    require(evidence and len(set(idents)) == len(idents), PROVES_NOTHING)
    require(all(message.game == end.id for message in evidence), PROVES_NOTHING)
    if are_too_many_proposals(evidence, chain, end):
        return evidence[0].author, "too-many-proposals"
    require(all(message.head in states for message in evidence), PROVES_NOTHING)
    require(not any(reason_against(m, states[m.head]) for m in evidence[:-1]), PROVES_NOTHING)
    last = evidence[-1]
    game = states[last.head]
    rivals = [m for m in chain + evidence[:-1] if m.place == last.place and m.slot != OPEN]
    if rivals and not reason_against(last, game, check_envelope):
        return two_for_one_slot(rivals[0], evidence, chain, game)
    if reason := reason_against(last, game):
        require(evidence == [last] and not resigns_in_turn(last, game), PROVES_NOTHING)
        return last.author, reason
    return failed_round(evidence, game)


def resigns_in_turn(message, game):
    """Only version 1 calls that a fault, and anyone can change a record's version."""
    in_version_2 = copy(game)
    in_version_2.may_resign = True
    return message.body == ["resign"] and not reason_against(message, in_version_2)


def two_for_one_slot(first, evidence, chain, game):
    needed = [first]
    if first.is_vote:
        proposer, mask = first.slot[2:]
        place = first.head, proposer, first.slot
        proposal = next((m for m in chain + evidence if m.place == place), None)
        require(proposal and proposal.is_proposal, PROVES_NOTHING)
        require(first.round == proposal.round and not mask >> first.author & 1, PROVES_NOTHING)
        needed = [first] if first == proposal else [proposal, first]
    # A full set of countersignatures outranks evidence.
    require(first.slot != COUNTERSIGN or game.remaining != [first.author], PROVES_NOTHING)
    require([m for m in needed if m not in chain] == evidence[:-1], PROVES_NOTHING)
    return first.author, "two-messages"


def failed_round(evidence, game):
    places = [(game.head, author, MOVE) for author in game.authors()]
    require([message.place for message in evidence] == places, PROVES_NOTHING)
    for message in evidence:
        if reason := reason_against(message, game, check_with_round):
            return message.author, reason
    raise PROVES_NOTHING


def are_too_many_proposals(evidence, chain, game):
    """Their heads need not be on the chain, so any state serves to check them."""
    seat = evidence[0].author
    if not all(
        not reason_against(m, game) and m.is_proposal and m.author == seat for m in evidence
    ):
        return False
    proposals = [m for m in chain if m.is_proposal and m.author == seat] + evidence
    return len({m.place for m in proposals}) == len(proposals) == MAX_PROPOSALS + 1
