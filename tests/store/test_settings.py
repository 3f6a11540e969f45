"""The settings, as people edit them."""

import json
from dataclasses import replace

import pytest

from p2pdoubt.api.ports import Preferences
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.store import settings
from p2pdoubt.store.files import StoreError


def test_settings_round_trip_and_keep_what_they_do_not_know(tmp_path):
    assert settings.load(tmp_path) == Preferences()
    (tmp_path / "settings.json").write_text('{"later": [1]}')
    chosen = Preferences(
        "Zoë 🎲", "light", True, True, HouseRules(teams=2, turn_time=30), False, True, True
    )
    settings.save(tmp_path, chosen)
    assert settings.load(tmp_path) == chosen
    assert json.loads((tmp_path / "settings.json").read_bytes())["later"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_windows_editors_save_them(tmp_path, encoding):
    (tmp_path / "settings.json").write_bytes(
        '{\r\n"name": "Zoë", "theme": "Dark"}'.encode(encoding)
    )
    assert settings.load(tmp_path) == Preferences("Zoë", "dark")


def loaded(home, data):
    (home / "settings.json").write_bytes(data.encode() if isinstance(data, str) else data)
    warnings = []
    return settings.load(home, warnings), warnings


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_read_back(tmp_path, preset):
    chosen = Preferences(rules=replace(PRESETS[preset].applied(), hand_size=5, doubt_time=0.00001))
    settings.save(tmp_path, chosen)
    assert settings.load(tmp_path) == chosen


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ('{"Name": "Ana", " THEME ": " Light"}', Preferences("Ana", "light")),
        ("{“name”:\u00a0“Ana”}", Preferences("Ana")),
        ('{"name": "“Ace” Ana"}', Preferences("“Ace” Ana")),
        ('{"rules": {"teams": 2.0}}', Preferences(rules=HouseRules(teams=2))),
        ('{"Always-Open": "Yes", "bell": "off"}', Preferences(bell=False, always_open=True)),
        (
            '{"Rules": {"Ranks": "Down", "max plays": "20", "start_rank": 2, "Jokers": "TRUE"}}',
            Preferences(rules=HouseRules(1, max_plays=20, ranks="down", jokers=True)),
        ),
    ],
)
def test_settings_as_people_type_them(tmp_path, text, meant):
    assert loaded(tmp_path, text) == (meant, [])


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ('"theme": "pink"', '"theme" is not used. It must be "dark"'),
        ('"bell": 5', '"bell" is not used. It must be true or false'),
        ('"NAME ": 5', '"NAME" is not used. It must be text'),
        ('"theem": "dark"', 'did you mean "theme"?'),
        ('"rules": "bs"', '"rules" is not used'),
    ],
)
def test_one_mistake_is_named_and_kept_and_the_rest_is_used(tmp_path, mistake, words):
    preferences, (warning,) = loaded(tmp_path, f'{{"warned": true, {mistake}}}')
    assert (preferences, words in warning) == (Preferences(warned=True), True)
    settings.save(tmp_path, replace(preferences, coached=True))
    assert mistake in (tmp_path / "settings.json").read_text("utf-8")
    assert settings.load(tmp_path) == Preferences(warned=True, coached=True)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ('"max_cards": 0', "most cards in one play"),
        ('"joker": true', 'did you mean "jokers"?'),
        ('"ranks": "near"', "Skipping needs ranks that go up or down"),
        ('"teams": [2]', '"teams" is not used'),
    ],
)
def test_one_wrong_rule_costs_only_itself(tmp_path, mistake, words):
    preferences, (warning,) = loaded(tmp_path, f'{{"rules": {{"skip": true, {mistake}}}}}')
    assert (preferences.rules, words in warning) == (HouseRules(skip=True), True)


def test_a_key_is_saved_in_the_spelling_that_it_has(tmp_path):
    preferences, _ = loaded(tmp_path, '{"Name": "Ana"}')
    settings.save(tmp_path, replace(preferences, name="Ben"))
    values = json.loads((tmp_path / "settings.json").read_bytes())
    assert (values["Name"], "name" in values) == ("Ben", False)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{\n"name": Ana}', "line 2"),
        (b'{"name": "Ana",}', "commas only between items"),
        (b"[]", "not a JSON object"),
        (b'{"name": "Zo\xeb"}', "UTF-8"),
        (b'{"Version": 4}', "upgrade"),
        (b"[" * 60_000, "not JSON"),
        (b" " * 70_000, "too long"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_explained_and_never_overwritten(tmp_path, data, words):
    preferences, (warning,) = loaded(tmp_path, data)
    assert (preferences, words in warning) == (Preferences(), True)
    with pytest.raises(StoreError, match=words):
        settings.save(tmp_path, Preferences(name="Ben"))
    assert (tmp_path / "settings.json").read_bytes() == data
