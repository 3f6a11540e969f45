"""From the end of one game to the next deal: the show, the podium, and the rematch."""

import math
from collections.abc import Iterator

from p2pdoubt.api.commands import Deal, Editing, Rematch, ShowPodium, SitOut, SkipShow
from p2pdoubt.api.events import PodiumShown, ShowSkipped, Update
from p2pdoubt.api.views import LobbyView, Result, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session import intents as do
from p2pdoubt.session.after_game.opening import CardOpening, may_open
from p2pdoubt.session.after_game.results import results_of
from p2pdoubt.session.after_game.show import PARTS, ClosingShow
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.lobby_state import Caption, Part, Podium, Results, Show
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Action, Spot
from p2pdoubt.session.words import outcome, story
from p2pdoubt.session.words.awards import awards
from p2pdoubt.session.words.evening import Standings

_PODIUM_IN_A_GAME_S = 8.0
_PODIUM_S = 30.0


class BetweenGames:
    """Remembers how far the show and the podium have come, and obeys my intents after a game."""

    def __init__(self, context: Context) -> None:
        self.opening = CardOpening(context)
        self._context = context
        self._show: ClosingShow | None = None  # the latest game's show, once it has ended
        self._is_showing = False
        self._is_my_own_reel = False  # I asked to see the reel again, so the host cannot skip it
        self._is_crowning = False  # the podium is up for a match's champion, not for the evening
        self._podium_until = -math.inf
        self._crowned: object = None  # the latest champions, and the game that made them so

    def follow(self, update: Update, current: CurrentGame | None, now: float) -> None:
        view = update.view
        event = update.event
        self.opening.follow(view)
        is_playing = bool(view.game and not view.game.result)
        if is_playing and self._show:
            self._show = None
            self._podium_until = -math.inf
        elif current and current.view.result and self._show is None:
            parts = () if update.past else self._parts_for(current.view.result)
            self._show = ClosingShow(max(current.results_at, now), parts)
            self._is_my_own_reel = False
        if isinstance(event, PodiumShown) and view.evening.games:
            self._is_crowning = False
            self._podium_until = now + (_PODIUM_IN_A_GAME_S if is_playing else _PODIUM_S)
        if isinstance(event, ShowSkipped) and view.game and view.game.number == event.game:
            self._follow_the_host(event.part, now)

    def _follow_the_host(self, part: int, now: float) -> None:
        if self._show and not self._is_my_own_reel:
            self._show.skip_to(part, now)

    def _parts_for(self, result: Result) -> tuple[Part, ...]:
        if not result.winners:
            return ()
        if self._context.front_end.is_typed:
            # Lines have nothing to animate, and wait only for the hands that are about to open.
            return (Part.WINNER,)
        return PARTS

    def actions(self, view: TableView, results: Results | None) -> Iterator[Action]:
        game = view.game
        lobby = view.lobby
        if view.evening.games and view.is_host:
            yield Action(do.ShowPodium(), "Show everyone the podium", Spot.MENU)
        if results:
            yield from self._show_actions(view, results)
        if view.is_lesson and results:
            yield Action(do.Leave(), "Play a real game", Spot.NEXT, is_main=True)
        if view.person is None:
            return
        if game and game.me is None and not (game.result or view.in_next_game):
            yield Action(do.Rematch(), "Sit in the next game", Spot.BESIDE, is_main=True)
        if not _is_between_games(view):
            return
        if results or not (lobby and lobby.hosting):
            yield _rematch(lobby)
        if lobby and _may_sit_out(lobby):
            yield Action(do.SitOut(), "Sit one out", Spot.MORE)
        if game and may_open(game):
            yield Action(do.OpenCards(), "Open my cards", Spot.MORE)

    def _show_actions(self, view: TableView, results: Results) -> Iterator[Action]:
        if not self._is_showing:
            if results.reel:
                yield Action(do.Reel(), "Show the reel", Spot.MORE)
        elif self._is_my_own_reel:
            yield Action(do.Reel(), "Skip the reel", Spot.MORE)
        elif view.is_host or view.practice:
            yield Action(do.SkipShow(), "Skip ahead", Spot.MORE)

    def obey(self, intent: do.AfterAGame, now: float) -> None:
        """Does what the intent asks, or raises IllegalMove with the reason."""
        view = self._context.view
        send = self._context.send
        is_playing = view.game is not None and view.game.result is None
        is_watching = view.game is not None and view.game.me is None
        match intent:
            case do.ShowPodium() if not view.evening.games:
                raise IllegalMove("There is no podium until a game has been won.")
            case do.ShowPodium():
                send(ShowPodium())
            case do.Rematch() if is_watching or _is_between_games(view):
                self._ask_for_a_rematch(view.lobby)
            case _ if is_playing:
                raise IllegalMove("The game is not over.")
            case _ if not _is_between_games(view):
                raise IllegalMove("No game has been played yet.")
            case do.SitOut():
                send(SitOut())
            case do.OpenCards():
                self.opening.open()
            case do.SkipShow():
                self._skip_ahead(now)
            case do.Reel():
                self._play_or_stop_my_own_reel(now)

    def _ask_for_a_rematch(self, lobby: LobbyView | None) -> None:
        send = self._context.send
        if lobby and lobby.hosting and lobby.held:
            send(Editing(False))
        send(Rematch())
        if lobby and lobby.hosting and lobby.out_of_reach:
            send(Deal())

    def _skip_ahead(self, now: float) -> None:
        if not (self._show and self._is_showing):
            raise IllegalMove("The show is over.")
        if self._context.view.practice:
            self._show.skip_to(self._show.next_part, now)
        else:
            self._context.send(SkipShow(self._show.next_part))

    def _play_or_stop_my_own_reel(self, now: float) -> None:
        if self._is_showing and not self._is_my_own_reel:
            raise IllegalMove("Everyone is watching the show. The host can skip ahead.")
        if self._is_showing:
            self._show = ClosingShow(now, ())  # A show with no parts is over at once.
        else:
            self._show = ClosingShow(now, (Part.REEL,))
        self._is_my_own_reel = True

    def dismiss(self) -> None:
        self._podium_until = -math.inf

    def results(
        self, current: CurrentGame, result: Result, now: Now
    ) -> tuple[Results, Show | None]:
        """Gives the results and, while it lasts, the show that is played over them."""
        view = current.view
        voice = current.voice
        table = self._context.view
        # Only what all have seen is told, so that every screen tells the same.
        public = outcome.public(result)
        told = story.highlights(public, view.game, voice)
        given = awards(public, view.game, voice) if result.winners else []
        must_crown_now = table.evening.champions and table.lobby and table.lobby.starts_at
        if self._show and (must_crown_now or self._context.has_closed):
            self._show.skip_to(len(PARTS), now.time)
        show = self._show.showing(story.reel(told), given, voice, now) if self._show else None
        self._is_showing = show is not None
        if show and not self._is_my_own_reel:
            # The results leave out the story and the awards, which would give the show away.
            return results_of(table, view, result, voice, (), ()), show
        return results_of(table, view, result, voice, told, given), show

    def podium(self, now: Now, *, has_results: bool, at_the_end: bool) -> Podium | None:
        """Gives the podium if it is to be shown, as it is `at_the_end` of my stay at the table."""
        view = self._context.view
        is_busy = view.game is not None and (self._is_showing or not has_results)
        if not is_busy:
            self._crown_any_champion(view, now)
        if at_the_end:
            # After a single game of practice, the podium would only repeat the results.
            fewest_games = 2 if view.practice else 1
            is_shown = len(view.evening.games) >= fewest_games
        else:
            is_shown = bool(view.evening.games) and now.is_before(self._podium_until)
        if not is_shown:
            return None
        standings = Standings(view.evening, crowning=self._is_crowning and not at_the_end)
        return Podium(
            standings.title,
            standings.is_crowned,
            tuple(standings.steps()),
            tuple(Caption(*award) for award in standings.awards()),
            tuple(standings.summary()),
        )

    def _crown_any_champion(self, view: TableView, now: Now) -> None:
        evening = view.evening
        if not evening.champions:
            return
        crowning = evening.games[-1].number, evening.champions
        if crowning != self._crowned:
            self._crowned = crowning
            self._is_crowning = True
            self._podium_until = now.time + _PODIUM_S


def _rematch(lobby: LobbyView | None) -> Action:
    label = "Rematch"
    why_not = ""
    if lobby and lobby.hosting and lobby.out_of_reach:
        label = "Rematch without them"
    elif lobby and lobby.me is None:
        label = "Rematch, with a seat for me"
    elif lobby and lobby.me is not None and lobby.players[lobby.me].ready:
        why_not = "You are ready."
    return Action(do.Rematch(), label, Spot.NEXT, why_not, is_main=True)


def _may_sit_out(lobby: LobbyView) -> bool:
    """Says whether I am a seated guest at a table that anyone may join."""
    is_open_to_all = bool(lobby.address) and not lobby.private
    return is_open_to_all and lobby.me is not None and not lobby.hosting


def _is_between_games(view: TableView) -> bool:
    if view.game:
        return view.game.result is not None
    return view.lobby is not None and view.lobby.number > 1
