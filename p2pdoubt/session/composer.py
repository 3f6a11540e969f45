"""Puts together the one state that a front end draws, from what the parts of a session know."""

from collections.abc import Iterator
from dataclasses import replace

from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game_state import Felt
from p2pdoubt.session.now import Now
from p2pdoubt.session.parts import Parts
from p2pdoubt.session.scenes import banners, hand
from p2pdoubt.session.scenes.actions import actions_of
from p2pdoubt.session.scenes.felt import felt_of
from p2pdoubt.session.scenes.instruction import instruction_of
from p2pdoubt.session.scenes.seats import seats_of
from p2pdoubt.session.scenes.table import about_the_table
from p2pdoubt.session.state import Action, Attention, Scene, Spot, State
from p2pdoubt.session.talk import POPCORN, REACTIONS, TAUNTS
from p2pdoubt.session.words.spoken import spoken

# The league and the phones change with no update, so a state that shows them goes stale this soon.
_LOOK_AROUND_S = 0.5


class Composer:
    """Makes each state of one session. All that it remembers is what the bell has rung for."""

    def __init__(self, context: Context, parts: Parts) -> None:
        self._context = context
        self._parts = parts
        self._rings = 0
        self._rung_for: object = None

    def compose(self, now: Now, moment: int, *, is_catching_up: bool) -> State:
        """Gives the state at this time. No bell rings while the session `is_catching_up`."""
        context = self._context
        leaving = self._parts.leaving
        current = self._parts.current
        view = context.view
        phones = context.profile.phones
        current_invite = phones.current_invite if phones else None
        may_change_unseen = current_invite or (view.lobby and not view.practice)
        if may_change_unseen and not context.front_end.is_a_page:
            now.go_stale_by(now.time + _LOOK_AROUND_S)
        state = replace(
            about_the_table(view),
            moment=moment,
            invite=self._parts.invitations.on_screen(current_invite),
            resumable=bool(current and current.has_a_seat and not view.is_lesson),
            question=self._parts.questions.current(leaving.question()),
            notice=context.notice(now),
            banners=tuple(banners.banners_of(view, now)),
            menu=tuple(self._parts.menu.rows()),
            mutes=tuple(self._parts.menu.mutes()),
            taunts=TAUNTS,
            reactions=REACTIONS,
            log=self._parts.log.lines(hand_hidden=self._parts.is_hand_hidden),
            news=self._parts.log.news(now),
            logged=self._parts.log.count,
        )
        if view.lobby:
            lobby = self._parts.lobby.state(view.lobby, self._parts.talk, now)
            state = replace(state, scene=Scene.LOBBY, lobby=lobby)
        if current:
            state = self._with_the_game(state, current, now)
        actions = tuple(self._actions(state))
        attention = self._attention(state, is_catching_up=is_catching_up)
        state = replace(state, actions=actions, attention=attention)
        if context.front_end.is_typed:
            my_turn = bool(state.felt and state.felt.my_turn)
            state = replace(state, spoken=spoken(view, now.time, my_turn=my_turn))
        if leaving.closing or leaving.has_begun:
            scene = Scene.CLOSED if leaving.closing else Scene.LEAVING
            state = replace(state, scene=scene, closing=leaving.closing, question=None, actions=())
        podium = self._parts.between_games.podium(
            now, has_results=state.results is not None, at_the_end=leaving.closing is not None
        )
        return replace(state, podium=podium)

    def _with_the_game(self, state: State, current: CurrentGame, now: Now) -> State:
        """Adds the game to the state, or its results once the last look at the table is over."""
        result = current.view.result
        felt = felt_of(current, self._parts.suspense.turning, now)
        tip = current.coach.tip(hand_hidden=current.hand_hidden)
        if result and not now.is_before(current.results_at):
            results, show = self._parts.between_games.results(current, result, now)
            seats = seats_of(current, Felt(felt.beat), self._parts.talk, now)
            return replace(
                state, scene=Scene.RESULTS, seats=seats, results=results, show=show, tip=tip
            )
        return replace(
            state,
            scene=Scene.GAME,
            seats=seats_of(current, felt, self._parts.talk, now),
            felt=felt,
            hand=hand.hand_of(current, felt.beat),
            holding=hand.holding(current),
            in_the_pile=hand.in_the_pile(current),
            seen_to_take=hand.seen_to_take(current),
            instruction=state.instruction
            if result
            else instruction_of(current, felt, self._parts.talk),
            tip=tip,
        )

    def _actions(self, state: State) -> Iterator[Action]:
        view = self._context.view
        current = self._parts.current
        if current and state.felt and not current.view.result:
            yield from actions_of(current, state.felt)
        if self._parts.talk.may_popcorn and not self._parts.is_hand_hidden:
            yield Action(do.Popcorn(), POPCORN, Spot.POPCORN)
        if view.lobby and not state.felt:
            yield from self._parts.lobby.actions(view.lobby, has_results=state.results is not None)
        has_closed = self._parts.leaving.closed is not None
        is_the_last_look = state.felt and current and current.view.result
        if not (has_closed or is_the_last_look):
            yield from self._parts.between_games.actions(view, state.results)
        if self._context.profile.phones and not (view.practice or has_closed):
            yield Action(do.InvitePhones(), "Invite a phone", Spot.MENU)
        # At a table that has closed, leaving is the only way on.
        spot = Spot.NEXT if has_closed else Spot.MENU
        yield Action(do.Leave(), "Leave", spot, is_main=has_closed)

    def _attention(self, state: State, *, is_catching_up: bool) -> Attention:
        """Gives the window's title, and rings the bell once for each new reason."""
        context = self._context
        title, reason = banners.title_and_reason_to_ring(context.view, state.question, state.felt)
        has_sound = context.profile.preferences.bell and not context.front_end.unattended
        is_a_new_reason = reason not in (None, self._rung_for)
        if is_a_new_reason and has_sound and not is_catching_up:
            self._rings += 1
        self._rung_for = reason
        return Attention(title, self._rings, has_sound)
