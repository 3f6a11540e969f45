"""What holds for a whole table: its name, its game and its rules."""

from dataclasses import replace
from functools import lru_cache

from p2pdoubt.api.views import TableView
from p2pdoubt.rules.house import HouseRules, game_of
from p2pdoubt.session.state import State
from p2pdoubt.session.words import guide, table_status


def about_the_table(view: TableView) -> State:
    lobby = view.lobby
    game = view.game
    if lobby:
        state = _about_the_rules(lobby.rules, len(lobby.players))
    elif game:
        state = _about_the_rules(game.game.rules, len(game.players))
    else:
        return State()
    table = game or lobby
    return replace(
        state,
        table=table.table if table else "",
        game_number=game.number if game else 0,
        facts=tuple(_facts(view)),
        is_practice=view.practice,
        is_lesson=view.is_lesson,
        check_words=table_status.check_words(game) if game else "",
        onlookers=table_status.onlookers_text(view),
        record=game.record if game and game.record else "",
    )


def _facts(view: TableView) -> list[str]:
    facts = []
    if view.game and view.lobby and game_of(view.lobby.rules) != game_of(view.game.game.rules):
        # The title is then the next game's, over the results of another.
        facts.append("next game")
    elif view.game:
        facts.append(f"Game {view.game.number}")
    elif view.lobby and view.lobby.number > 1:
        facts.append(f"Game {view.lobby.number}")
    if champions := view.evening.champions:
        names = [person.called for person in view.evening.people if person.id in champions]
        facts.append(f"Champion: {names[0]}" if len(names) == 1 else "The match is won")
    elif view.evening.settings.first_to:
        facts.append(f"First to {view.evening.settings.first_to}")
    if view.lobby and view.lobby.private:
        facts.append("private")
    return facts


@lru_cache(maxsize=4)
def _about_the_rules(rules: HouseRules, seats: int) -> State:
    """Gives a state with only the rules in it. It is cached, since every state begins with it."""
    named = game_of(rules)
    return State(
        game=named.title,
        shout=named.shout,
        in_brief=guide.in_brief(rules),
        how_to_play=guide.how_to_play(rules),
        tonight=rules.differences(seats),
        rules=tuple(rules.describe()),
        house_rules=rules,
    )
