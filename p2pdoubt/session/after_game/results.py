"""The results of a finished game, as they are drawn."""

import math
from collections.abc import Iterator, Sequence

from p2pdoubt.api.views import GameView, Player, Result, TableView
from p2pdoubt.session.after_game.reel import shot
from p2pdoubt.session.lobby_state import Award, Caption, Finisher, Results
from p2pdoubt.session.now import Now
from p2pdoubt.session.words import outcome, story, table_status
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import Voice, counted, ordinal

_COLUMNS = ("Plays", "Lies", "Caught", "Doubts", "Right")


def results_of(
    table: TableView,
    view: GameView,
    result: Result,
    voice: Voice,
    told: Sequence[Highlight],
    awards: Sequence[Award],
) -> Results:
    has_places = not table_status.goes_on_elsewhere(result)
    # Each shot of the reel began endlessly long ago, so that all of its cards are face up.
    return Results(
        outcome.headline(result, view.game.rules.teams, voice),
        result.winners,
        i_won=view.me in result.winners,
        columns=_COLUMNS,
        places=tuple(_places(table, view, result, voice)) if has_places else (),
        story_title=f"The story of {story.totals(outcome.public(result))}",
        story=tuple(Caption(each.title, each.sentence, each.play.play) for each in told),
        reel=tuple(shot(each, -math.inf, voice, Now(0)) for each in story.reel(told)),
        awards=tuple(awards),
        closed_hands=outcome.closed_hands(view, result, voice),
        checked=outcome.checked(view, result),
        status=table_status.rematch_status(table.lobby) if table.lobby else "",
    )


def _places(table: TableView, view: GameView, result: Result, voice: Voice) -> Iterator[Finisher]:
    wins = outcome.tally(view)
    for place, seat in enumerate(result.places, 1):
        score = outcome.score(result, seat)
        figures = score.plays, _lies(score), score.caught, score.doubts, score.right_doubts
        standing = "cheated" if seat == result.cheat else outcome.standing(view.game, seat)
        facts = f"{voice.name(seat)}, {standing}, {counted(wins[seat], 'win')} so far"
        yield Finisher(
            seat,
            ordinal(place),
            seat in result.winners,
            standing,
            wins[seat],
            tuple(map(str, figures)),
            f"{ordinal(place)}: {facts}. {outcome.deeds(score)}",
            _state_of(view.players[seat], table),
        )


def _lies(score: outcome.Score) -> str:
    """Gives the count of lies, marked as uncertain if a closed hand may hide more."""
    if not score.unseen:
        return str(score.lies)
    return f"{score.lies}+" if score.lies else "?"


def _state_of(player: Player, table: TableView) -> str:
    """Says in a word whether a player of the last game is there for the next."""
    if player.asleep:
        return "asleep"
    if table.lobby is None or player.person is None:
        return ""
    for seated in table.lobby.players:
        if seated.person and seated.person.id == player.person.id:
            return "ready" if seated.ready else ""
    is_here = any(onlooker.name == player.person.name for onlooker in table.onlookers)
    return "rests" if is_here else "gone"
