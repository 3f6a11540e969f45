"""A lobby: who is here, how the evening will go, and the host's say over both."""

import math
from collections.abc import Iterator
from dataclasses import replace

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.commands import (
    AddBot,
    Deal,
    Editing,
    MoveSeat,
    SetEveningSettings,
    SetRules,
    Unseat,
)
from p2pdoubt.api.evening import EveningSettings
from p2pdoubt.api.limits import MOST_FIRST_TO
from p2pdoubt.api.views import LobbyView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import PRESETS, HouseRules, preset_of
from p2pdoubt.rules.length import classic
from p2pdoubt.rules.names import folded
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.game_state import Seat, Sign
from p2pdoubt.session.lobby_state import Alternative, LobbyState, Row
from p2pdoubt.session.menu import switched
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.example import example
from p2pdoubt.session.scenes.seats import seat_for
from p2pdoubt.session.state import Action, Spot
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words import league, rule_menu, table_status
from p2pdoubt.session.words.voice import counted, voice_of

_FIRST_TO_CHOICES = (0, 2, 3, 4, 5, 7, 10)  # the wins that "First to" steps through, where 0 is off
_ECHO_S = 1.0  # the time in which the table is expected to send a change back


class LobbyControls:
    """Makes the lobby's part of the state, and turns the host's intents into commands."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._wanted = HouseRules(), EveningSettings()
        self._wanted_until = -math.inf

    def actions(self, lobby: LobbyView, *, has_results: bool) -> Iterator[Action]:
        if not lobby.hosting:
            return
        label = "Deal without them" if lobby.out_of_reach else "Deal"
        # At the results a person asks for the rematch, and only a big screen deals.
        is_the_way_on = not has_results or self._context.view.person is None
        spot = Spot.NEXT if is_the_way_on else Spot.BESIDE
        yield Action(do.Deal(), label, spot, lobby.problem or "", is_main=is_the_way_on)

    def obey(self, intent: do.ForTheHost | do.Set) -> None:
        """Sends the host's command, or raises IllegalMove or BadRules with the reason."""
        lobby = self._hosted()
        send = self._context.send
        match intent:
            case do.Deal():
                send(Deal())
            case do.AddBot(level):
                send(AddBot(level))
            case do.Unseat(seat):
                send(Unseat(seat))
            case do.MoveSeat(seat, to):
                send(MoveSeat(seat, to))
            case do.Edit() | do.Edited():
                send(Editing(isinstance(intent, do.Edit)))
            case do.Set():
                self._set(intent, *self._chosen(lobby, Now(self._context.time)))

    def _hosted(self) -> LobbyView:
        """Gives the lobby, or raises IllegalMove if there is none or I am not its host."""
        lobby = self._context.view.lobby
        if lobby is None:
            raise IllegalMove("That is for the lobby, between games.")
        if not lobby.hosting:
            host = "" if lobby.host is None else f", {table_status.host_name(lobby)},"
            raise IllegalMove(f"Only the host{host} can do that.")
        return lobby

    def _chosen(self, lobby: LobbyView, now: Now) -> tuple[HouseRules, EveningSettings]:
        """Gives the rules and the settings, with any change that the table has yet to echo.

        That lets quick changes in a row build on each other.
        """
        if now.is_before(self._wanted_until):
            return self._wanted
        return lobby.rules, self._context.view.evening.settings

    def _set(self, intent: do.Set, rules: HouseRules, settings: EveningSettings) -> None:
        context = self._context
        new_rules, new_settings = _changed(intent, rules, settings)
        if new_settings != settings:
            context.send(SetEveningSettings(new_settings))
        if new_rules != rules or settings.quick != new_settings.quick:
            context.send(SetRules(new_rules))
            context.remember(rules=classic(new_rules) if new_settings.quick else new_rules)
        self._wanted = new_rules, new_settings
        self._wanted_until = context.time + _ECHO_S

    def state(self, lobby: LobbyView, talk: Talk, now: Now) -> LobbyState:
        context = self._context
        rules, settings = self._chosen(lobby, now)
        seats = lobby.seats_wanted or len(lobby.players)
        return LobbyState(
            lobby.number,
            seats=tuple(_seat(lobby, seat, talk, now) for seat in range(len(lobby.players))),
            hosting=lobby.hosting,
            deals_itself=lobby.seats_wanted is not None,
            invitation=table_status.invitation(lobby),
            browser_invitation=self._browser_invitation(),
            status=table_status.lobby_status(lobby, wants_seat=not context.front_end.unattended),
            problem=lobby.problem or "",
            notes=tuple(self._notes(lobby, settings)) if lobby.address else (),
            lengths=rule_menu.lengths(rules, seats, quick=settings.quick),
            games=tuple(_games(rules)),
            rows=tuple(_rows(rules, settings, seats)),
            example=example(rules) if context.front_end.is_a_big_screen else (),
        )

    def _browser_invitation(self) -> str:
        phones = self._context.profile.phones
        invite = phones.current_invite if phones else None
        if invite is None:
            return ""
        return (
            f"With nothing installed, open {invite.address} and give the code {invite.door_code}."
        )

    def _notes(self, lobby: LobbyView, settings: EveningSettings) -> Iterator[str]:
        profile = self._context.profile
        if settings.first_to:
            yield f"The first to {counted(settings.first_to, 'win')} is tonight's champion."
        yield from table_status.holders_of_cards(lobby)
        if not settings.show_hands:
            yield "Hands stay closed after each game."
        elif profile.preferences.keeps_closed:
            yield "Hands are shown after each game, but yours stays closed."
        else:
            yield table_status.HANDS_ARE_SHOWN
        if standings := profile.league_so_far():
            here = {folded(player.name) for player in lobby.players}
            if champion := league.champion(standings):
                yield champion
            if standings.nemesis and folded(standings.nemesis.name) in here:
                yield league.nemesis(standings)


def _seat(lobby: LobbyView, number: int, talk: Talk, now: Now) -> Seat:
    player = lobby.players[number]
    facts = {
        "you": number == lobby.me,
        "host": number == lobby.host,
        counted(player.wins, "win"): player.wins,
        "ready": player.ready,
        "asleep": player.asleep,
    }
    status = ", ".join(fact for fact, holds in facts.items() if holds)
    if player.level:
        status = voice_of(lobby).bot(player, lobby.players)
    sign = Sign.NONE
    if player.asleep:
        sign = Sign.ASLEEP
    elif player.ready:
        sign = Sign.READY
    seat = replace(
        seat_for(player, number, player.name, lobby.me, lobby.rules.teams),
        sign=sign,
        status=status,
        about=introduction(player),
    )
    return talk.with_speech(seat, player.name, now)


def _games(rules: HouseRules) -> Iterator[Alternative]:
    for name, preset in PRESETS.items():
        is_chosen = preset is preset_of(rules)
        yield Alternative(rule_menu.GAME_ROW, name, preset.title, preset.line, is_chosen)


def _rows(rules: HouseRules, settings: EveningSettings, seats: int) -> Iterator[Row]:
    game, *house_rules = rule_menu.rows(rules)
    yield game
    yield rule_menu.length_row(rules, seats, quick=settings.quick)
    about_first_to = "Whoever first wins this many games is the evening's champion."
    yield Row("first-to", "First to", str(settings.first_to or "off"), about_first_to)
    about_hands = "After each game all see who lied. Anyone may keep their own hand closed."
    yield Row("show-hands", "Show hands", "on" if settings.show_hands else "off", about_hands)
    yield from (replace(row, folded=True) for row in house_rules)


def _changed(
    intent: do.Set, rules: HouseRules, settings: EveningSettings
) -> tuple[HouseRules, EveningSettings]:
    """Gives the rules and the settings as they are once one row of the menu is set."""
    if intent.row == "first-to":
        return rules, replace(settings, first_to=_first_to(intent, settings.first_to))
    if intent.row == "show-hands":
        return rules, replace(settings, show_hands=switched(intent, settings.show_hands))
    if intent.row == rule_menu.LENGTH_ROW:
        quick = rule_menu.is_quick(intent.value, otherwise=not settings.quick)
        return classic(rules), replace(settings, quick=quick)
    setting = rule_menu.setting(intent.row)
    if intent.row in rule_menu.SET_BY_QUICK:
        settings = replace(settings, quick=False)
    if intent.value:
        return setting.typed(rules, intent.value), settings
    return setting.stepped(rules, intent.step), settings


def _first_to(intent: do.Set, current: int | None) -> int | None:
    """Gives the wins that were typed or stepped to, or None for no match."""
    text = intent.value
    if not text:
        wins = current or 0
        stepped = next_choice(sorted({wins, *_FIRST_TO_CHOICES}), wins, intent.step)
        return stepped or None
    if text in ("off", "0"):
        return None
    if text not in map(str, range(1, MOST_FIRST_TO + 1)):
        raise IllegalMove(f"First to takes 1 to {MOST_FIRST_TO} wins, or off, not {text[:20]!r}.")
    return int(text)
