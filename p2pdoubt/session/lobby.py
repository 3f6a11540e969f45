"""A lobby: who is here, how the evening will go, and the host's say over both."""

import math
from collections.abc import Iterator
from dataclasses import replace

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.commands import AddBot, Deal, Editing, MoveSeat, SetCustoms, SetRules, Unseat
from p2pdoubt.api.evening import Customs
from p2pdoubt.api.limits import MOST_FIRST_TO
from p2pdoubt.api.views import LobbyView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import PRESETS, HouseRules, preset_of
from p2pdoubt.rules.names import folded
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session.context import Context
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.menu import switched
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.seats import look_of
from p2pdoubt.session.state import Action, LobbyState, NamedGame, Row, Seat
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words import league, rule_menu, table_status
from p2pdoubt.session.words.voice import counted, team_letter, voice_of

HOSTS_INTENTS = (Do.DEAL, Do.ADD_BOT, Do.UNSEAT, Do.MOVE_SEAT, Do.EDIT, Do.EDITED)
_MATCHES = (0, 2, 3, 4, 5, 7, 10)  # 0 is off
_ECHO_S = 1.0


class LobbyControls:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._wanted = HouseRules(), Customs()
        self._wanted_until = -math.inf

    def actions(self, lobby: LobbyView) -> Iterator[Action]:
        if lobby.hosting:
            yield Action(
                Do.DEAL, "Deal without them" if lobby.out_of_reach else "Deal", lobby.problem or ""
            )
            yield Action(Do.ADD_BOT, "Add a bot")

    def obey(self, intent: Intent) -> None:
        """Raises IllegalMove or BadRules."""
        lobby, seat = self._hosted(), intent.number or 0
        match intent.do:
            case Do.DEAL:
                self._context.send(Deal())
            case Do.ADD_BOT:
                self._context.send(AddBot(intent.text or "normal"))
            case Do.UNSEAT:
                self._context.send(Unseat(seat))
            case Do.MOVE_SEAT:
                self._context.send(MoveSeat(seat, intent.to))
            case Do.EDIT | Do.EDITED:
                self._context.send(Editing(intent.do is Do.EDIT))
            case _:
                self._set(intent, *self._chosen(lobby, Now(self._context.time)))

    def _hosted(self) -> LobbyView:
        lobby = self._context.view.lobby
        if lobby is None:
            raise IllegalMove("That is for the lobby, between games.")
        if not lobby.hosting:
            host = "" if lobby.host is None else f", {table_status.host_name(lobby)},"
            raise IllegalMove(f"Only the host{host} can do that.")
        return lobby

    def _chosen(self, lobby: LobbyView, now: Now) -> tuple[HouseRules, Customs]:
        """Quick changes build on each other, before the table has echoed the first."""
        if now.is_before(self._wanted_until):
            return self._wanted
        return lobby.rules, self._context.view.evening.customs

    def _set(self, intent: Intent, rules: HouseRules, customs: Customs) -> None:
        context, text, step = self._context, intent.text, intent.number or 1
        if intent.name == "first-to":
            customs = replace(customs, first_to=_first_to(text, step, customs.first_to))
            context.send(SetCustoms(customs))
        elif intent.name == "show-hands":
            customs = replace(customs, show_hands=switched(intent, customs.show_hands))
            context.send(SetCustoms(customs))
        else:
            setting = rule_menu.setting(intent.name)
            rules = setting.typed(rules, text) if text else setting.stepped(rules, step)
            context.send(SetRules(rules))
            context.remember(rules=rules)
        self._wanted, self._wanted_until = (rules, customs), context.time + _ECHO_S

    def state(self, lobby: LobbyView, talk: Talk, now: Now) -> LobbyState:
        rules, customs = self._chosen(lobby, now)
        chosen, wants_seat = preset_of(rules), not self._context.front_end.unattended
        return LobbyState(
            seats=tuple(self._seat(lobby, seat, talk, now) for seat in range(len(lobby.players))),
            hosting=lobby.hosting,
            invitation=table_status.invitation(lobby),
            status=table_status.lobby_status(lobby, wants_seat=wants_seat),
            problem=lobby.problem or "",
            notes=tuple(self._notes(lobby, customs)) if lobby.address else (),
            games=tuple(NamedGame(n, p.title, p.line, p is chosen) for n, p in PRESETS.items()),
            rows=tuple(_rows(rules, customs)),
        )

    def _seat(self, lobby: LobbyView, seat: int, talk: Talk, now: Now) -> Seat:
        player, teams = lobby.players[seat], lobby.rules.teams
        facts = {
            "you": seat == lobby.me,
            "host": seat == lobby.host,
            counted(player.wins, "win"): player.wins,
            "ready": player.ready,
            "asleep": player.asleep,
        }
        status = ", ".join(fact for fact, holds in facts.items() if holds)
        return Seat(
            player.name,
            *look_of(player, seat),
            me=seat == lobby.me,
            bot=player.level is not None,
            team=team_letter(seat, teams) if teams else "",
            wins=player.wins,
            says=talk.bubble(player.name, now),
            asleep=player.asleep,
            status=voice_of(lobby).bot(player, lobby.players) if player.level else status,
            about=introduction(player)
            if player.level or not player.via
            else f"via {player.via}'s laptop",
        )

    def _notes(self, lobby: LobbyView, customs: Customs) -> Iterator[str]:
        profile = self._context.profile
        if customs.first_to:
            yield f"The first to {counted(customs.first_to, 'win')} is tonight's champion."
        if not customs.show_hands:
            yield "Hands stay closed after each game."
        elif profile.preferences.keeps_closed:
            yield "Hands are shown after each game, but yours stays closed."
        else:
            yield table_status.HANDS_ARE_SHOWN
        if standings := profile.league_so_far():
            here = {folded(player.name) for player in lobby.players}
            is_here = standings.nemesis and folded(standings.nemesis.name) in here
            lines = league.champion(standings), league.nemesis(standings) if is_here else ""
            yield from filter(None, lines)


def _rows(rules: HouseRules, customs: Customs) -> Iterator[Row]:
    game, *house_rules = rule_menu.rows(rules)
    yield game
    match = "Whoever first wins this many games is the evening's champion."
    yield Row("first-to", "First to", str(customs.first_to or "off"), match)
    shown = "After each game all see who lied. Anyone may keep their own hand closed."
    yield Row("show-hands", "Show hands", "on" if customs.show_hands else "off", shown)
    yield from (replace(row, folded=True) for row in house_rules)


def _first_to(text: str, step: int, now: int | None) -> int | None:
    if not text:
        return next_choice(sorted({now or 0, *_MATCHES}), now or 0, step) or None
    if text in ("off", "0"):
        return None
    if text not in map(str, range(1, MOST_FIRST_TO + 1)):
        raise IllegalMove(f"First to takes 1 to {MOST_FIRST_TO} wins, or off, not {text[:20]!r}.")
    return int(text)
