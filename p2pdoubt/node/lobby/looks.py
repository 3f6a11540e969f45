"""Gives each person a name, a face and a colour that nobody else at the table has."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from p2pdoubt.api.people import COLOURS, FACES, Person
from p2pdoubt.rules.names import folded, why_no_name


def with_distinct_looks(
    wanted: Person, here: Collection[Person], earlier: Collection[Person], *, is_bot: bool = False
) -> Person:
    """The person, as near to what they wanted as the others allow.

    `here` have the other seats. `earlier` have had one tonight, and may include this very person.
    """
    before = next((person for person in earlier if person.id == wanted.id), wanted)
    others = [person for person in (*here, *earlier) if person.id != wanted.id]
    person = replace(wanted, name="Player" if why_no_name(wanted.name) else wanted.name, namesake=0)
    taken = {folded(other.called) for other in others}
    numbers = count(2)
    while folded(person.called) in taken:
        person = replace(person, namesake=next(numbers))
    # Starting from the id gives a guest the same face on most evenings.
    start = wanted.id[0] % len(FACES)
    face = _first_free(
        (wanted.face, before.face),
        FACES[start:] + FACES[:start],
        {other.face for other in here},
        {other.face for other in others},
    )
    colour = _first_free(
        (wanted.colour, before.colour),
        COLOURS,
        {other.colour for other in here},
        {other.colour for other in others},
    )
    return replace(person, face="" if is_bot else face, colour=colour)


def _first_free(
    wishes: Sequence[str],
    choices: Sequence[str],
    in_use: Collection[str],
    ever_used: Collection[str],
) -> str:
    """The first free wish, or else a free choice. One that someone had earlier is given last."""
    ranked = [*wishes, *sorted(choices, key=lambda choice: choice in ever_used)]
    return next((choice for choice in ranked if choice and choice not in in_use), choices[0])
