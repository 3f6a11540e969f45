"""The moves worth weighing: a rank, some true cards, and a few that are least missed."""

from p2pdoubt.bots.expert.plan import PATIENT, Planner, best_exit
from p2pdoubt.bots.hands import CYCLE, loneliest, most_true, needed_last, ranks_due, tally
from p2pdoubt.rules.cards import Cards, Rank, rank_of
from p2pdoubt.rules.moves import SeatView


def plays_of(view: SeatView, rank: Rank, planner: Planner) -> list[Cards]:
    rules = view.game.rules
    most = min(view.most_cards, most_true(rules))
    true, jokers = view.holding(rank)[:most], view.jokers
    plays = [true]
    if jokers:
        plays += [true + jokers, true + jokers[:1]]
    if len(true) > 1 and (len(view.hand) <= 6 or not planner.step):
        plays.append(true[1:])  # a card in hand may fill a gap, or be the last play
    naming = len(view.game.ranks) == CYCLE
    extras = (1, 2) if naming else (1, 2, 3) if rules.deck_count == 1 else (1, 2, 3, 5)
    for spare in _discard_orders(view, rank, planner):
        plays += [true + spare[:count] for count in extras]
        if true and not planner.step:
            plays += [spare[:1], spare[:2]]
    return [cards for cards in dict.fromkeys(plays) if 0 < len(cards) <= most]


def _discard_orders(view: SeatView, rank: Rank, planner: Planner) -> list[Cards]:
    if not planner.step:
        return [tuple(loneliest(view, rank))]
    late = needed_last(view, rank)
    turn, _ = best_exit(planner.exits(tally(view.hand), rank), PATIENT)
    # One card of each rank that is due on the way out saves a lie, so those go last.
    on_the_way = ranks_due(rank, planner.step)[: turn + 1]
    kept = list({rank_of(card): card for card in late if rank_of(card) in on_the_way}.values())
    spare = late[:]
    for card in kept:
        spare.remove(card)
    other = loneliest(view, rank) if view.game.rules.sequence == "flexible" else late
    return [(*spare, *kept[1:], *kept[:1]), tuple(other)]
