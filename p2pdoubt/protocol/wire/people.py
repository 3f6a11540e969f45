"""People and the evening, as they are sent and stored."""

from dataclasses import astuple

from p2pdoubt.api.evening import Evening, EveningSettings, Finish, PlayedGame
from p2pdoubt.api.limits import MOST_FIRST_TO
from p2pdoubt.api.people import COLOURS, FACES, ID_SIZE, Person
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.rules.names import clean_name

_MOST_NAMESAKES = 999


def person_fields(person: Person) -> list[object]:
    return [person.id, person.name, person.face, person.colour, person.namesake]


def read_person(value: object) -> Person:
    """Reads a person. A face or a colour that this release does not know counts as none."""
    person_id, name, face, colour, namesake = codec.fields(value, 5)
    return Person(
        codec.blob(person_id, ID_SIZE),
        clean_name(codec.text(name)) or "Player",
        face if codec.text(face) in FACES else "",
        colour if codec.text(colour) in COLOURS else "",
        codec.number(namesake, _MOST_NAMESAKES + 1),
    )


def read_settings(value: object) -> EveningSettings:
    show_hands, first_to, quick = codec.fields(value, 3)
    wins = None if first_to is None else codec.number(first_to, MOST_FIRST_TO + 1)
    return EveningSettings(codec.flag(show_hands), wins or None, codec.flag(quick))


def pack_evening(evening: Evening) -> bytes:
    """Each game is packed apart, so that a long evening stays within the codec's limits."""
    places = {person.id: place for place, person in enumerate(evening.people)}
    games = []
    for game in evening.games:
        finishes = [[places[finish.person], *astuple(finish)[1:]] for finish in game.finishes]
        champions = [places[champion] for champion in game.champions]
        games.append(codec.pack([game.number, finishes, champions]))
    people = [person_fields(person) for person in evening.people]
    return codec.pack(
        [people, games, astuple(evening.settings), evening.host, evening.party_laptop]
    )


def read_evening(packed: bytes) -> Evening:
    listed, games, settings, host, party_laptop = codec.fields(codec.unpack(packed), 5)
    people = tuple(map(read_person, codec.items(listed)))
    if len({person.id for person in people}) != len(people):
        raise Malformed("one person twice in an evening")
    return Evening(
        people,
        tuple(_read_game(codec.blob(game), people) for game in codec.items(games)),
        read_settings(settings),
        codec.blob(host, ID_SIZE if host else 0),
        codec.blob(party_laptop, 32 if party_laptop else 0),
    )


def _read_game(packed: bytes, people: tuple[Person, ...]) -> PlayedGame:
    def id_at(place: object) -> bytes:
        return people[codec.number(place, len(people))].id

    def read_finish(value: object) -> Finish:
        place, won, right_doubts, caught, unseen_lies = codec.fields(value, 5)
        unseen = None if unseen_lies is None else codec.number(unseen_lies)
        return Finish(
            id_at(place), codec.flag(won), codec.number(right_doubts), codec.number(caught), unseen
        )

    number, finishes, champions = codec.fields(codec.unpack(packed), 3)
    return PlayedGame(
        codec.number(number),
        tuple(map(read_finish, codec.items(finishes, MAX_SEATS))),
        tuple(map(id_at, codec.items(champions))),
    )
