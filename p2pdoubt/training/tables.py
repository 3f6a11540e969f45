"""The expert trains at tables of every size, under every rule, and in all sorts of company."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules
from p2pdoubt.training.recipes import CHOICES, FISHER, HONEST, Recipe, Search, varied
from p2pdoubt.training.stages import TrainingStage

LEARNER = "learner"
NORMAL = "normal"
EXPERT = "expert"
Player = str | Recipe

_SEATS = {2: 8, 3: 32, 4: 120, 5: 12, 6: 16, 7: 3, 8: 6, 9: 1, 10: 2}
_GAMES: list[tuple[float, dict[str, Any]]] = [
    (58, {}),
    (15, {"sequence": "flexible"}),
    (3, {"ranks": "down"}),
    (4, {"ranks": "near"}),
    (4, {"ranks": "same"}),
    (8, dict(PRESETS["cheat"].values)),
    (8, dict(PRESETS["bluff"].values)),
]
# Half the games are varied. In those, each variation is added with its own chance.
_VARIATIONS: list[tuple[float, str, tuple[Any, ...]]] = [
    (0.25, "max_plays", (8, 12, 20, 20, 20, 30, 40, 60)),
    (0.12, "skip", (True,)),
    (0.12, "lead", ("winner",)),
    (0.12, "jokers", (True,)),
    (0.14, "teams", (2, 2, 3)),
    (0.12, "hand_size", (3, 5, 7, 10)),
    (0.12, "max_cards", (1, 2, 2, 3, 8)),
    (0.08, "decks", (1, 2, 2)),
    (0.06, "places", (True,)),
    (0.05, "first", ("ace",)),
]
_MOST_THINKERS = 3
_VETERANS = (2, 2, 2, 3, 3, 3, 3, 3, 3, 5)  # So many shipped experts face a lone learner.


@dataclass(frozen=True)
class Fixture:
    seed: int
    rules: HouseRules
    players: list[Player]
    challenger: int | None = None  # This is the first player's number in its search.
    company: str = ""

    @property
    def coached(self) -> bool:
        """At a coached table, the shipped expert says what it would do."""
        return self.company == "coached"


def draw_table(rng: random.Random, stage: TrainingStage, searches: dict[str, Search]) -> Fixture:
    """Draws a table for this stage. `searches` has a search for each sequence."""
    seed = rng.getrandbits(64)
    (company,) = rng.choices([*stage.company], [*stage.company.values()])
    return replace(_draw_table_of(company, seed, rng, stage, searches), company=company)


def _draw_table_of(
    company: str, seed: int, rng: random.Random, stage: TrainingStage, searches: dict[str, Search]
) -> Fixture:
    if company in ("mild", "coached"):
        return _draw_mild_table(seed, rng)
    if company == "watchful":
        return _draw_watchful_table(seed, rng)
    if company == "veterans":
        return Fixture(seed, HouseRules(), [LEARNER, *[EXPERT] * rng.choice(_VETERANS)])
    if company == "limited":
        return _draw_limited_table(seed, rng, searches["strict"])
    seats, rules = _draw_rules(rng)
    search = searches[rules.sequence]
    if company == "challenger" and rng.random() < 0.7:
        rules = HouseRules(sequence=rng.choice(stage.sequences))
        number = searches[rules.sequence].pick()
        return Fixture(
            seed, rules, [searches[rules.sequence].recipes[number], *[LEARNER] * 3], number
        )
    others: list[Player]
    if company == "own kind":
        others = [LEARNER] * (seats - 1)
    elif company == "challenger":
        others = [_draw_stranger(rng, search), *[LEARNER] * (seats - 2)]
    elif company == "alike":
        others = [_draw_stranger(rng, search)] * (seats - 1)
    elif company == "mixed":
        others = [rng.choice((LEARNER, _draw_stranger(rng, search))) for _ in range(seats - 1)]
    else:
        others = [EXPERT, *(rng.choice((EXPERT, EXPERT, LEARNER)) for _ in range(seats - 2))]
    # The costly players teach little more in a crowd.
    others[_MOST_THINKERS:] = [
        _draw_stranger(rng, search) if player == LEARNER else player
        for player in others[_MOST_THINKERS:]
    ]
    rng.shuffle(others)
    return Fixture(seed, rules, [LEARNER, *others])


def _draw_mild_table(seed: int, rng: random.Random) -> Fixture:
    """Draws a table of players who seldom lie by choice, or doubt without proof."""
    mild = HONEST | {
        "discard": rng.choice(("needed last", "needed last", "needed last", "any")),
        "proof": rng.choice(("hand", "hand", "own plays", "counting", "counting")),
        "whim": rng.choice((0.0, 0.0, 0.03, 0.1, 0.1)),
    }
    others = rng.choice((2, 3, 3, 3, 3, 3, 4, 5))
    return Fixture(seed, HouseRules(), [LEARNER, *[mild] * others])


def _draw_watchful_table(seed: int, rng: random.Random) -> Fixture:
    """Draws a table of players who doubt whoever is winning, as people do."""
    rule = rng.choice(("chase", "chase", "guard"))
    watchful = varied(HONEST, rng.choice((0, 0, 1, 2)), rng) | {rule: rng.choice(CHOICES[rule][1:])}
    return Fixture(seed, HouseRules(), [LEARNER, *[watchful] * rng.choice((2, 3, 3, 3, 3, 4))])


def _draw_limited_table(seed: int, rng: random.Random, search: Search) -> Fixture:
    seats = rng.choice((3, 4, 4, 4, 4, 5, 6))
    rules = HouseRules(max_plays=rng.randint(3 * seats, 7 * seats))
    other = rng.choice((NORMAL, _draw_stranger(rng, search)))
    return Fixture(seed, rules, [LEARNER, *[other] * (seats - 1)])


def _draw_rules(rng: random.Random) -> tuple[int, HouseRules]:
    (seats,) = rng.choices([*_SEATS], [*_SEATS.values()])
    ((_, values),) = rng.choices(_GAMES, [weight for weight, _ in _GAMES])
    rules = HouseRules(**values)
    if rng.random() >= 0.5:
        return seats, rules
    for chance, name, choices in _VARIATIONS:
        if rng.random() < chance:
            with suppress(BadRules):
                changed = replace(rules, **{name: rng.choice(choices)})
                changed.for_seats(seats)
                rules = changed
    return seats, rules


def _draw_stranger(rng: random.Random, search: Search) -> Player:
    kind = rng.random()
    if kind < 0.25:
        return NORMAL
    if kind < 0.35:
        return search.recipes[search.pick()]
    return varied(FISHER if kind < 0.4 else HONEST, rng.choice((0, 1, 2, 3, 5, 8)), rng)
