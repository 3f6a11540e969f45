"""What can be typed, wherever the player is."""

from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.typed import tidy

HOST_HELP = (
    '"deal" starts the game. "bot", "bot easy" or "bot expert" adds a bot.',
    '"phones" gives an address for friends with nothing installed.',
    '"remove 3" empties seat 3. "move 3 1" moves seat 3 to seat 1. "first to 3" makes a match.',
    '"rules" lists the games and rules; "set rules bluff" or "set teams 2" picks. "quit" leaves.',
)
GUEST_HELP = ('"table" lists the players, "rules" lists the rules, and "quit" leaves.',)
RESULTS_HELP = (
    'Type "rematch", "sit out", "open" to show your cards, "scores", "story", "reel", "replay", '
    'a number to replay that moment, or "quit".'
)
_WATCHER_HELP = (
    '"join" asks for a seat in the next game. "table", "track" and "rules" tell how things stand, '
    'and "quit" leaves.'
)
_ADVICE: dict[do.Intent | None, str] = {
    do.Pick(): "Type them like 7 7 k.",
    do.Skip(): "Type skip for that.",
    do.Popcorn(): "Type popcorn to gloat.",
    do.TakeSeat(): "Type me to take it back.",
    do.AskToGoOn(): "Type drop to ask to go on without them.",
    do.GoOn(): "Type unpause to go on.",
}


def with_advice(text: str, suggests: do.Intent | None) -> str:
    return f"{text} {_ADVICE[suggests]}" if suggests in _ADVICE else text


def help_lines(state: State) -> list[str]:
    if state.felt and state.is_watching:
        here = [*state.how_to_play, _WATCHER_HELP]
    elif state.felt and state.house_rules:
        here = [*state.how_to_play, *_in_a_game(state.house_rules, practice=state.is_practice)]
    else:
        here = [RESULTS_HELP] if state.results else list(state.how_to_play)
        here += HOST_HELP if state.action(do.Deal) else GUEST_HELP
    if state.results and state.action(do.Deal):
        here.append('"wait" holds the rematch while you change the table, until "done".')
    if state.lobby:
        here.append('"name NAME", "face" and "colour" change how the table sees you.')
    if state.action(do.ShowPodium):
        here.append('"podium" shows everyone who is winning the evening.')
    if state.check_words:
        here.append(f"Every screen should show the same words: {state.check_words}")
    return [
        *here,
        talk_help(state),
        '"mute NAME" and "unmute NAME" choose whom you hear. "who" tells who is here.',
        '"always" shows your cards after every game, "never" keeps them closed, "usual" undoes it.',
        '"repeat" says the question again, and "log" the latest events. "bell off" stops the bell.',
    ]


def talk_help(state: State) -> str:
    return f'"say TEXT" talks, and so do {listed([tidy(text) for text in state.taunts])}.'


def _in_a_game(rules: HouseRules, *, practice: bool) -> list[str]:
    """Lists what can be typed during a game, leaving out what these rules do not allow."""
    lines = ['To play, type the cards, like "7 7 k", "10h" or "ten". "true" plays your true ones.']
    if not rules.rank_step or rules.sequence == "flexible":
        lines.append('To name the rank, type "7 k as sevens".')
    if rules.jokers:
        lines.append('A joker is "joker" or "w".')
    if rules.skip:
        lines.append('"skip" skips, when you hold none of the rank.')
    if rules.ranks == "same":
        lines.append('"pass" gives up your turn.')
    lines.append('"d" doubts the latest play, and an empty line lets it go.')
    if practice:
        lines.append('"advice" tells what the expert would do.')
    lines += [
        '"hand", "table", "track" and "rules" tell how things stand.',
        '"back" takes a waiting play back. "resign", on your turn, takes the last place.',
        f'"pause" stops the clocks. "time {MOST_EXTRA_DOUBT_S:g}" gives you longer to doubt.',
    ]
    if rules.tells:
        lines.append('"lift 2" shows two cards lifted. "tells off" stops the lines on lifts.')
    if not practice:
        lines.append('"drop" asks to go on without whoever is away.')
    lines.append('"bot" lets a bot play for you, until "me". "quit" leaves, after asking.')
    return lines
