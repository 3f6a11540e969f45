"""Names and addresses, as phones, chats and shells leave them."""

import unicodedata

import pytest

from p2pdoubt.net.addresses import DEFAULT_PORT, parse_address
from p2pdoubt.rules.names import folded, tables_meant

NEARBY = ["Zoë's table", "Kitchen", "Kitchen 2", "Kit-chen", "🎉", "🃏", "Bo 🎉's table", "किला"]


@pytest.mark.parametrize(
    "typed",
    [
        "Zoë’s table",
        "“Zoë’s table”",
        "ZOE´S  TABLE.",
        "Zoës table",
        "zoe",
        unicodedata.normalize("NFD", "Zoëʼs\u00a0table"),
    ],
)
def test_a_name_is_known_however_it_was_typed(typed):
    assert tables_meant(typed, NEARBY) == {"Zoë's table"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kitchen", {"Kitchen"}),
        ("Kitchen.", {"Kitchen", "Kit-chen"}),
        ("Bo", {"Bo 🎉's table"}),
        ("🎉", {"🎉"}),
        ("Kit", set()),
        ("?", set()),
        ("", set()),
        ("कला", set()),
    ],
)
def test_the_closest_names_win_and_no_other_is_guessed(typed, meant):
    assert tables_meant(typed, NEARBY) == meant


def test_a_curly_quote_makes_no_other_player():
    assert folded("O’Neil") == folded("o'neil")


@pytest.mark.parametrize(
    "typed",
    [
        "10.77.0.1.",
        " (10.77.0.1), ",
        "`10.77.0.1:`",
        "<http://10.77.0.1/>",
        "\u202a10.77.0.1\u202c\u200b",
        "１０。７７。０。１",
        "10. 77. 0. 1",
        "10,77,0,1",
        "010.077.000.001",
        "P2pdoubt join 10.77.0.1",
    ],
)
def test_an_address_is_known_however_it_was_copied(typed):
    assert parse_address(typed) == ("10.77.0.1", DEFAULT_PORT)


@pytest.mark.parametrize(
    "typed",
    ["127.0.0.1:80.", "“127.0.0.1 : 80”", "127.0.0.1：８０", "127.0.0.1 80", "Localhost:80"],
)
def test_a_port_is_known_however_it_was_copied(typed):
    assert parse_address(typed) == ("127.0.0.1", 80)


@pytest.mark.parametrize(
    "typed", ["1, 2, 3, 4", "10.77.0.1 party", "10.77.0", "1.2.3.4.5", "9" * 9999]
)
def test_what_is_no_address_may_be_a_name(typed):
    assert parse_address(typed) is None


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10.77.0.256.", "not an address"),
        ("10.77.0.1:x", "not a port"),
        ("10.0.0.1:0", "not a port"),
    ],
)
def test_a_wrong_address_names_its_fault(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_address(typed)
