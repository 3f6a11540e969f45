"""The keys that pick cards, name a rank and play. A key that refuses raises IllegalMove."""

from p2pdoubt.rules.cards import RANKS, WILD, IllegalMove, Rank, rank_of
from p2pdoubt.session.words import table_status
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit.widgets import SIDEWAYS

RANK_KEYS = {name.lower(): rank for rank, name in enumerate(RANKS)}
RANK_KEYS |= dict.fromkeys("01t", RANKS.index("10")) | {"w": WILD}


def press(scene: Scene, key: str) -> None:
    if key == "enter":
        _play(scene)
    elif key == "s":
        scene.controls.skip()
        scene.picks.take_back()
        scene.picks.clear()
    elif scene.picks.named is not None:
        _name_rank(scene, scene.picks.named, key)
    elif key == "n" and scene.view.game.rank is None:
        _check_picked(scene)
        _begin_naming(scene)
    elif key in ("backspace", "delete", "escape"):
        _undo(scene, everything=key == "escape")
    elif key == "tab" and not true_ranks(scene):
        raise IllegalMove("The rank of your next play is not known yet.")
    else:
        try:
            _pick(scene, key)
        except IllegalMove:
            if scene.hand_hidden:  # the reason would tell of my cards
                raise IllegalMove("Nothing more was picked.") from None
            raise
    scene.show_lifted()


def true_ranks(scene: Scene) -> list[Rank]:
    """What my next play may claim, as far as that is known."""
    if scene.controls.may_play:
        return list(scene.view.game.ranks)
    return table_status.coming_ranks(scene.view, 1)


def _pick(scene: Scene, key: str) -> None:
    picks = scene.picks
    click, _, target = key.partition(":")
    if key in RANK_KEYS:
        picks.pick_rank(RANK_KEYS[key])
    elif key in SIDEWAYS:
        picks.move_cursor(SIDEWAYS[key])
    elif key == "up" and picks.cursor is not None:
        picks.pick_rank(picks.cursor)
    elif key == "down":
        picks.put_back(picks.cursor)
    elif key == "tab":
        picks.pick_true(true_ranks(scene))
    elif click == "pick":
        picks.pick_rank(int(target))
    elif click == "pick-card":
        picks.pick(int(target))
    elif click == "drop":
        picks.put_back(int(target))
    elif click == "drop-card":
        picks.put_back_card(int(target))


def _undo(scene: Scene, *, everything: bool) -> None:
    picks = scene.picks
    if (picks.sent or scene.controls.skips_ahead) and not picks.cards:
        scene.controls.take_back()
        picks.take_back()
    elif everything:
        picks.clear()
    else:
        picks.put_back()


def _check_picked(scene: Scene) -> None:
    if not scene.controls.may_play:
        raise IllegalMove(scene.controls.why_no_play())
    if not scene.picks.cards:
        raise IllegalMove("Pick at least one card first: press its rank.")


def _begin_naming(scene: Scene) -> None:
    ranks = scene.view.game.ranks
    picked = (rank for rank in map(rank_of, scene.picks.cards) if rank in ranks)
    scene.picks.name(next(picked, ranks[len(ranks) // 2]))


def _name_rank(scene: Scene, named: Rank, key: str) -> None:
    game = scene.view.game
    if key in RANK_KEYS and RANK_KEYS[key] not in game.ranks:
        raise IllegalMove(f"You can claim {table_status.ranks_due(game)}.")
    if key in RANK_KEYS:
        scene.picks.name(RANK_KEYS[key])
    elif key in SIDEWAYS:
        place = game.ranks.index(named) if named in game.ranks else 0
        scene.picks.name(game.ranks[(place + SIDEWAYS[key]) % len(game.ranks)])
    elif key in ("escape", "backspace"):
        scene.picks.name(None)


def _play(scene: Scene) -> None:
    picks, cards = scene.picks, tuple(scene.picks.cards)
    if picks.sent:
        return
    _check_picked(scene)
    if picks.named is None and scene.controls.claim_for(cards) is None:
        _begin_naming(scene)
    else:
        picks.confirm(scene.controls.play(cards, picks.named))
        scene.coach.played()
