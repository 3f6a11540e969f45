"""Prints what has changed at a table, and each question that the table puts to me."""

from p2pdoubt.api.events import Refused, Started, Update
from p2pdoubt.api.views import GameView, LobbyView, TableView
from p2pdoubt.rules.game import Phase
from p2pdoubt.ui.plain import reports
from p2pdoubt.ui.plain.console import Console
from p2pdoubt.ui.words import guide, table_status
from p2pdoubt.ui.words.narration import narrate
from p2pdoubt.ui.words.voice import claim


class Announcer:
    def __init__(self, console: Console, *, coach: bool) -> None:
        self._console = console
        self._say = console.say
        self._last: dict[str, object] = {}
        self._held = 0
        self.coaching = {"turn", "doubt"} if coach else set()

    def _is_new(self, topic: str, state: object) -> bool:
        """Whether there is something to say on this topic that was not just said."""
        before, self._last[topic] = self._last.get(topic), state
        return bool(state) and state != before

    def tell(self, topic: str, *lines: str) -> None:
        """Says these lines, unless they were the last said on this topic."""
        if self._is_new(topic, lines):
            self._say(*lines)

    def tell_record(self, path: str) -> None:
        self.tell("record", f"The record is {path}")

    def _show_hand(self, game: GameView) -> None:
        """Once for each play: a screen reader takes long over it."""
        voice = reports.voice_of(game)
        if self._is_new("hand", (game.game.plays, game.hand)):
            self._say(reports.counts(game, voice), reports.hand(game.hand, voice))

    def _coach(self, topic: str, line: str) -> None:
        if topic in self.coaching:
            self.coaching.remove(topic)
            self._say(line)

    def follow(self, update: Update) -> None:
        view = update.view
        if isinstance(update.event, Refused):
            self._say(update.event.message)
        if view.game:
            self._follow_game(view.game, update)
        if view.lobby and not update.past:
            self._follow_lobby(view.lobby, first=view.game is None)

    def _follow_lobby(self, lobby: LobbyView, *, first: bool) -> None:
        if not lobby.address and len(lobby.players) == lobby.seats_wanted and not lobby.problem:
            return  # a practice game deals at once
        voice = reports.voice_of(lobby)
        if first:
            self.tell(
                "table", " ".join((f"Table: {lobby.table}.", *table_status.invitation(lobby)))
            )
        # The rematch keeps the rules, and reading them out again would bury the results.
        opening = self._is_new("lobby", lobby.number)
        changed = self._is_new("lobby rules", lobby.rules)
        if first or (changed and not opening):
            self.tell("rules", *lobby.rules.describe())
        self.tell("players", reports.roster(lobby.players, lobby.rules.teams, voice))
        if first:
            self.tell("help", *(reports.HOST_HELP if lobby.hosting else reports.GUEST_HELP))
        status = table_status.lobby_status(lobby, voice) if first else lobby.problem or ""
        self.tell("status", status)
        self.tell("countdown", "The next deal starts soon." if lobby.starts_at else "")
        if self._is_new("knock", lobby.knocks[:1]):
            self._console.ring()
            self._say(f"{lobby.knocks[0].name} asks to join. Type yes or no.")

    def _follow_game(self, game: GameView, update: Update) -> None:
        voice = reports.voice_of(game)
        if isinstance(update.event, Started):
            self._say(f"Game {game.number} at {game.table}. Everyone should see: {game.words}")
            self._say(reports.roster(game.players, game.game.rules.teams, voice))
            self.tell("rules", *game.game.rules.describe())
        self._say(*(note.text for note in narrate(update.event, game.game, voice)))
        if update.past:
            return
        dealing = game.game.phase is Phase.DEAL and not game.result
        self.tell("deal", f"{table_status.deal_step(game)}." if dealing else "")
        if (
            self._is_new("result", game.result and (game.number, game.result.ending))
            and game.result
        ):
            self._say(*reports.results(game, game.result, update.view.lobby))
        if game.result:
            opened = game.result.opened
            self.tell("opened", f"Opened: {voice.all_of(opened)}." if opened else "")
            if game.record:
                self.tell_record(game.record)
        else:
            self._ask(game, update.view)

    def _ask(self, game: GameView, view: TableView) -> None:
        voice, played = reports.voice_of(game), game.game.claim
        grew, self._held = len(game.hand) > self._held, len(game.hand)
        vote = table_status.vote_text(game.vote, game, voice) if game.vote else ""
        if self._is_new("vote", vote) and game.vote:
            self._console.ring()
            self._say(vote + " Type yes or no." * game.vote.asking)
        self.tell("voted on", table_status.VOTED_ON if game.voted_on else "")
        self.tell("out", table_status.onlooking(game))
        self.tell("bot", table_status.BOT_PLAYS if view.bot_plays else "")
        if view.bot_plays:
            return
        if self._is_new("turn", game.my_turn and (game.number, game.game.plays, game.game.rank)):
            self._console.ring()
            self._show_hand(game)
            self._coach("turn", "Type any of your cards, like 7 7 k. You may lie!")
            self._say(reports.turn(game, now=True))
        elif grew:
            self._show_hand(game)
            self._say(reports.coming(game))
        if self._is_new("doubt", game.may_doubt and played) and played:
            self._coach("doubt", guide.COACH_DOUBT)
            if table_status.is_next(game):
                self._console.ring()
                self._show_hand(game)
                self._say(reports.turn(game, now=False))
            doubted = f"{voice.whose(played.seat)} {claim(played.count, played.rank)}"
            holding = table_status.holding(game, played.rank)
            self._say(f"Doubt {doubted}? {holding} Type d to doubt, or Enter to let it go.")
