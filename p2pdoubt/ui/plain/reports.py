"""What plain mode says about a lobby, a game and its end."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from p2pdoubt.api.views import GameView, LobbyView, Player, Result
from p2pdoubt.rules.cards import Cards, rank_of, rank_plural
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.ui.words import story, table_status
from p2pdoubt.ui.words.rule_menu import SETTINGS
from p2pdoubt.ui.words.voice import Voice, counted, ordinal, team_name
from p2pdoubt.ui.words.voice import voice_of as voice_of

GAME_HELP = (
    'To play, type the cards, like "7 7 k", "10h" or "ten". "true" plays all your true cards.',
    '"d" doubts the latest play, and an empty line lets it go. "skip" skips, where allowed.',
    '"hand", "table" and "rules" tell how things stand. "back" takes a waiting play back.',
    '"drop" asks to go on without whoever is away. "bot" lets a bot play for you, until "me".',
    '"quit" leaves, after asking.',
)
HOST_HELP = (
    '"deal" starts the game. "bot", "bot easy" or "bot expert" adds a bot.',
    '"remove 3" empties seat 3. "move 3 1" moves seat 3 to seat 1.',
    '"rules" lists the rules, and "set teams 2" changes one. "quit" leaves.',
)
GUEST_HELP = ('"table" lists the players, "rules" lists the rules, and "quit" leaves.',)
RESULTS_HELP = ('Type "rematch", "open" to show your cards, "story", "replay" or "quit".',)


def roster(players: Sequence[Player], teams: int | None, voice: Voice) -> str:
    def told(seat: int, person: Player) -> str:
        facts = ["you"] * (seat == voice.me) + ([team_name(seat, teams)] if teams else [])
        facts += [voice.bot(person)] if person.level else ["ready"] * person.ready
        return f"{seat + 1} {person.name}" + (f" ({', '.join(facts)})" if facts else "")

    return f"Players: {'; '.join(told(*seated) for seated in enumerate(players))}."


def settings(rules: HouseRules) -> Iterator[str]:
    for setting in SETTINGS:
        yield f"{setting.flag} is {setting.shown(rules)}. {setting.explanation}"


def hand(cards: Cards, voice: Voice) -> str:
    ranks = (voice.cards(same) for _, same in groupby(cards, rank_of))
    return f"Your hand ({len(cards)}): {', '.join(ranks) or 'empty'}."


def coming(view: GameView) -> str:
    ranks = [rank_plural(rank) for rank in table_status.coming_ranks(view)]
    return f"You play {ranks[0]} next, then {', '.join(ranks[1:])}." if ranks else ""


def counts(view: GameView, voice: Voice) -> str:
    game = view.game
    seats = (
        f"{voice.name(seat)} {story.standing(game, seat)}{' (away)' * (seat in view.away)}"
        for seat in range(game.seats)
    )
    return f"{', '.join(seats)}. Pile: {game.pile_size}."


def turn(view: GameView, *, now: bool) -> str:
    game, seat = view.game, view.seat_view
    most = counted(seat.most_cards if seat else 0, "card")
    ask = f"play {table_status.rank_due(game.rank)}, up to {most}."
    if not now:
        return f"You are next: type your cards to let it go and {ask}"
    skip = " You have none, so you may type skip." if seat and seat.may_skip else ""
    clock = f" You have {game.rules.turn_time:g} s." if game.rules.turn_time else ""
    return f"Your turn: {ask}{skip}{clock}"


def results(view: GameView, result: Result, lobby: LobbyView | None) -> Iterator[str]:
    voice = voice_of(view)
    yield f"Game over. {story.headline(result, view.game.rules.teams, voice)}"
    if table_status.goes_on_elsewhere(result):
        return
    wins = story.tally(view, lobby)
    for place, seat in enumerate(result.places, 1):
        facts = f"{story.standing(view.game, seat)}, {counted(wins[seat], 'win')} so far"
        yield f"{ordinal(place)}: {voice.name(seat)}, {facts}."
    yield from tale(result, voice)


def tale(result: Result, voice: Voice) -> list[str]:
    return [f"{title}: {sentence}" for title, sentence in story.story(result.plays, voice)]
