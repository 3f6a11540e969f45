"""What can be typed, wherever the player is."""

from p2pdoubt.api.commands import MOST_EXTRA_DOUBT_S
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.plain import after_game, company, reports


def help_lines(view: TableView) -> list[str]:
    game, lobby = view.game, view.lobby
    if game and not game.result:
        rules = guide.how_to_play(game.game.rules)
        return [*rules, *_in_a_game(game, practice=view.practice), *company.HELP]
    lead = (after_game.HELP,) if game else guide.how_to_play(lobby.rules if lobby else None)
    hosting = reports.HOST_HELP if lobby and lobby.hosting else reports.GUEST_HELP
    return [*lead, *hosting, *company.HELP]


def _in_a_game(view: GameView, *, practice: bool) -> list[str]:
    """Only what these rules allow."""
    rules = view.game.rules
    names_ranks = not rules.rank_step or rules.sequence == "flexible"
    lines = {
        'To play, type the cards, like "7 7 k", "10h" or "ten". "true" plays your true ones.': True,
        'To name the rank, type "7 k as sevens".': names_ranks,
        'A joker is "joker" or "w".': rules.jokers,
        '"skip" skips, when you hold none of the rank.': rules.skip,
        '"pass" gives up your turn.': rules.ranks == "same",
        '"d" doubts the latest play, and an empty line lets it go.': True,
        '"advice" tells what the expert would do.': practice,
        '"hand", "table", "track" and "rules" tell how things stand.': True,
        '"back" takes a waiting play back. "resign", on your turn, takes the last place.': True,
        f'"pause" stops the clocks. "time {MOST_EXTRA_DOUBT_S:g}" gives you longer to doubt.': True,
        '"lift 2" shows two cards lifted. "tells off" stops the lines on lifts.': rules.tells,
        '"drop" asks to go on without whoever is away.': not practice,
        '"bot" lets a bot play for you, until "me". "quit" leaves, after asking.': True,
    }
    return [line for line, applies in lines.items() if applies]
