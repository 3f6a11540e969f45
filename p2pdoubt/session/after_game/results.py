"""Follows a stay's games to their ends."""

import math
from collections.abc import Iterator

from p2pdoubt.api.commands import Deal, Editing, Rematch, ShowPodium, SitOut
from p2pdoubt.api.events import PodiumShown, Update
from p2pdoubt.api.views import GameView, Player, Result, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session.after_game.opening import CardOpening, may_open
from p2pdoubt.session.after_game.reel import Reel
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Action, Caption, Finisher, Podium, Results
from p2pdoubt.session.words import outcome, story, table_status
from p2pdoubt.session.words.evening import Standings
from p2pdoubt.session.words.voice import ordinal

INTENTS = (Do.REMATCH, Do.SIT_OUT, Do.OPEN, Do.REEL, Do.PODIUM)
_COLUMNS = ("Wins", "Plays", "Lies", "Caught", "Doubts", "Right")
_APPLAUSE_S = 3.0  # for the winner, before the reel
_PODIUM_IN_A_GAME_S = 8.0
_PODIUM_S = 30.0


class AfterGame:
    def __init__(self, context: Context) -> None:
        self.opening = CardOpening(context)
        self._context = context
        self._reel: Reel | None = None
        self._is_crowning = False
        self._podium_until = -math.inf
        self._ended_at = math.inf
        self._crowned: object = None  # the latest champions, and the game that made them so

    def follow(self, update: Update, now: float) -> None:
        view = update.view
        self.opening.follow(view)
        is_playing = bool(view.game and not view.game.result)
        self._ended_at = math.inf if is_playing or not view.game else min(self._ended_at, now)
        if is_playing and self._reel:
            self._reel, self._podium_until = None, -math.inf
        if isinstance(update.event, PodiumShown) and view.evening.games:
            self._is_crowning = False
            self._podium_until = now + (_PODIUM_IN_A_GAME_S if is_playing else _PODIUM_S)

    def actions(self, view: TableView) -> Iterator[Action]:
        game, lobby = view.game, view.lobby
        if view.evening.games and view.is_host:
            yield Action(Do.PODIUM, "Show everyone the podium")
        if view.person is None and not view.is_lesson:
            return
        if game and game.me is None and not (game.result or view.in_next_game):
            yield Action(Do.REMATCH, "Sit in the next game")
        if not _is_between_games(view) or self._context.view.is_lesson:
            return
        me = None if lobby is None or lobby.me is None else lobby.players[lobby.me]
        if lobby and lobby.hosting and lobby.out_of_reach:
            yield Action(Do.REMATCH, "Rematch without them")
        elif lobby and me is None:
            yield Action(Do.REMATCH, "Rematch, with a seat for me")
        else:
            yield Action(Do.REMATCH, "Rematch", "You are ready." if me and me.ready else "")
        if lobby and me and lobby.address and not (lobby.private or lobby.hosting):
            yield Action(Do.SIT_OUT, "Sit one out")
        if game and may_open(game):
            yield Action(Do.OPEN, "Open my cards")

    def obey(self, intent: Intent, now: float) -> None:
        """Raises IllegalMove."""
        view, send = self._context.view, self._context.send
        if intent.do is Do.PODIUM:
            if not view.evening.games:
                raise IllegalMove("There is no podium until a game has been won.")
            send(ShowPodium())
        elif view.game and not view.game.result and (view.game.me, intent.do) != (None, Do.REMATCH):
            raise IllegalMove("The game is not over.")
        elif not view.game and not _is_between_games(view):
            raise IllegalMove("No game has been played yet.")
        elif intent.do is Do.REMATCH:
            if view.lobby and view.lobby.hosting and view.lobby.held:
                send(Editing(False))
            send(Rematch())
            if view.lobby and view.lobby.hosting and view.lobby.out_of_reach:
                send(Deal())
        elif intent.do is Do.SIT_OUT:
            send(SitOut())
        elif intent.do is Do.OPEN:
            self.opening.open()
        elif self._reel and now < self._reel.ends_at:
            self._reel.skip(now)
        else:
            self._reel = Reel(now)

    def dismiss(self) -> None:
        self._podium_until = -math.inf

    def results(
        self, current: CurrentGame, result: Result, now: Now
    ) -> tuple[Results, list[Action]]:
        view, voice, lobby = current.view, current.voice, self._context.view.lobby
        # Only what all have seen is told, so that every screen tells the same.
        told = story.highlights(outcome.public(result), view.game, voice)
        reel = self._reel = self._reel or Reel(
            max(current.results_at, self._ended_at) + _APPLAUSE_S
        )
        reel.feed(story.reel(told), now, final=outcome.all_opened(result))
        is_over = not now.is_before(reel.ends_at)
        has_places = not table_status.goes_on_elsewhere(result)
        results = Results(
            outcome.headline(result, view.game.rules.teams, voice),
            has_winner=bool(result.winners),
            i_won=view.me in result.winners,
            columns=_COLUMNS,
            places=tuple(_places(view, result, self._context.view)) if has_places else (),
            story_title=f"The story of {story.totals(outcome.public(result))}",
            story=tuple(Caption(each.title, each.sentence, each.play.play) for each in told),
            closed_hands=outcome.closed_hands(view, result, voice),
            reel=reel.showing(voice, now),
            status=table_status.rematch_status(lobby) if lobby else "",
        )
        label = "Show the reel" if is_over else "Skip the reel"
        return results, [Action(Do.REEL, label)] if story.reel(told) else []

    def podium(self, now: Now, *, at_the_end: bool) -> Podium | None:
        view = self._context.view
        self._crown_any_champion(view, now)
        if at_the_end:
            # After a single game alone, it would only repeat the results.
            is_shown = len(view.evening.games) >= (2 if view.practice else 1)
        else:
            is_shown = bool(view.evening.games) and now.is_before(self._podium_until)
        if not is_shown:
            return None
        standings = Standings(view.evening, crowning=self._is_crowning and not at_the_end)
        awards = tuple(Caption(*award) for award in standings.awards())
        steps, summary = tuple(standings.steps()), tuple(standings.summary())
        return Podium(standings.title, standings.is_crowned, steps, awards, summary)

    def _crown_any_champion(self, view: TableView, now: Now) -> None:
        """Once for each match, when the reel is over, or at once for someone who has none."""
        evening = view.evening
        if not evening.champions or self._crowned == (evening.games[-1].number, evening.champions):
            return
        if view.game and (self._reel is None or now.is_before(self._reel.ends_at)):
            return
        self._crowned = evening.games[-1].number, evening.champions
        self._is_crowning = True
        self._podium_until = now.time + _PODIUM_S


def _is_between_games(view: TableView) -> bool:
    if view.game:
        return view.game.result is not None
    return view.lobby is not None and view.lobby.number > 1


def _places(view: GameView, result: Result, table: TableView) -> Iterator[Finisher]:
    wins = outcome.tally(view)
    for place, seat in enumerate(result.places, 1):
        score = outcome.score(result, seat)
        lies = str(score.lies) if not score.unseen else f"{score.lies}+" if score.lies else "?"
        figures = wins[seat], score.plays, lies, score.caught, score.doubts, score.right_doubts
        yield Finisher(
            seat,
            ordinal(place),
            seat in result.winners,
            "cheated" if seat == result.cheat else outcome.standing(view.game, seat),
            tuple(map(str, figures)),
            _state_of(view.players[seat], table),
        )


def _state_of(player: Player, table: TableView) -> str:
    if player.asleep:
        return "asleep"
    if table.lobby is None or player.person is None:
        return ""
    for seated in table.lobby.players:
        if seated.person and seated.person.id == player.person.id:
            return "ready" if seated.ready else ""
    is_here = any(onlooker.name == player.person.name for onlooker in table.onlookers)
    return "rests" if is_here else "gone"
