"""Who at this laptop cannot stay at its table, and what they are told."""

from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.viewers import Viewer, Viewers
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board

WENT_ON = "The table went on without you."
NOBODY_HEARD = "Nobody else was heard for ten minutes, so the game was given up."
HOST_LOST = "The host can no longer be reached: check the Wi-Fi, then join again."

_PRIVATE = "That table is private: nobody watches, or joins after the deal."
_STARTED = "That table has already started."
_REFUSALS = {
    notices.FULL: "That table is full: join another, or open your own.",
    notices.UNSEATED: "The host has taken you off that table: join another, or open your own.",
    notices.DECLINED: "The host of that table did not let you in: ask them first.",
}


def who_must_go(
    viewers: Viewers, laptop: bytes, board: Board, lobby: Lobby | None, live_game: LiveGame | None
) -> dict[str, str]:
    """The handles of those who cannot stay, each with the reason. Whoever has a seat stays."""
    problems = {}
    for handle, viewer in viewers.items():
        if lobby:
            is_seated = lobby.seated and board.roster.seat_of(laptop, viewer.id) is not None
        else:
            is_seated = viewer.seat_in(live_game) is not None
        if not is_seated and (problem := _why_sent_away(viewer, board, laptop)):
            problems[handle] = problem
    return problems


def _why_sent_away(viewer: Viewer, board: Board, laptop: bytes) -> str | None:
    role = viewer.role
    has_started = board.status == notices.STARTED
    has_played = board.evening.person(viewer.id) is not None
    refusal = board.refusals.get((laptop, viewer.id))
    # A phone has no list of other tables to choose from, so at a full one it watches.
    waits_for_room = refusal == notices.FULL and (role.carried_by or has_played)
    if refusal in _REFUSALS and not waits_for_room:
        return _REFUSALS[refusal]
    may_follow = has_played and laptop in board.laptops
    if board.roster.private and not may_follow and (has_started or not role.wants_seat):
        return _PRIVATE
    return _STARTED if has_started and not role.may_watch else None
