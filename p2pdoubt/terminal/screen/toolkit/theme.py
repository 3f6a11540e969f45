"""The colours of each ground and ink. Each is close to one of the 256 that most terminals offer."""

from dataclasses import dataclass

from p2pdoubt.rules.house import MAX_SEATS

PAINT = "paint:"  # An ink with this prefix is the colour of the ground that it names.
# These follow the order of the people's colours, so a name looks the same here as in a browser.
_SEATS_ON_DARK = "#87d7ff #ffaf87 #87ff87 #ffafd7 #ffff87 #d7afff #5fd7d7 #ff8787 #afd75f #87afff"
_SEATS_ON_LIGHT = "#005f87 #873f00 #005f00 #af005f #5f5f00 #5f00af #005f5f #af0000 #3f5f00 #0000d7"


@dataclass(frozen=True)
class Theme:
    """The prompt_toolkit style for each name of a ground or an ink."""

    grounds: dict[str, str]  # a background, and the style of ordinary text on it
    inks: dict[str, str]  # An entry for "ground.ink" is preferred to one for "ink".

    def style(self, ground: str, ink: str) -> str:
        if ink.startswith(PAINT):
            colour = self.grounds.get(ink.removeprefix(PAINT), "").partition(" ")[0]
            detail = colour.removeprefix("bg:") if colour.startswith("bg:") else ""
        else:
            detail = self.inks.get(f"{ground}.{ink}", self.inks.get(ink, ""))
        return f"{self.grounds.get(ground, '')} {detail}"


def seat_ink(colour: int) -> str:
    """Gives the ink for a player's name. The name itself tells seats apart without colour."""
    return f"seat{colour}"


def _seat_inks(colours: str, ground: str = "") -> dict[str, str]:
    return {
        ground + seat_ink(seat): f"{colour} bold" for seat, colour in enumerate(colours.split())
    }


_TABLE_GROUNDS = {
    "bubble": "bg:#d7e7ff #1c1c1c",
    "felt": "bg:#0b5345 #eeeeee",
    "rim": "bg:#7a4f21",
    "card": "bg:#ffffff #1c1c1c",
    "truth": "bg:#d7ffd7 #1c1c1c",
    "picked": "bg:#ffdf87 #1c1c1c",
    "active": "bg:#ffd75f #1c1c1c",
}
_TABLE_INKS = {
    "strong": "bold",
    "key": "bg:#ffd75f #1c1c1c bold",
    "alarm": "bg:#d70000 #ffffff bold",
    "safe": "bg:#87d787 #1c1c1c bold",
    "red": "#d70000 bold",
    "black": "#1c1c1c bold",
    "edge": "#949494",
    "back": "#a51c2a",
    "weave": "bg:#a51c2a #d75f5f",
    "card.dim": "#626262",
    "picked.dim": "#626262",
    "felt.dim": "#afd7c7",
    "felt.faint": "#4f9585",
    "felt.accent": "#ffd75f bold",
    "felt.loud": "#ffd75f bold",
    "felt.lie": "#ff8787 bold",
    "felt.true": "#87ff87 bold",
    "active.dim": "#5f4b00",
    "active.faint": "#875f00",
    "active.accent": "#1c1c1c bold",
    "active.loud": "#870000 bold",
    "active.team": "#1c1c1c bold",
    "active.true": "#005f00 bold",
    "active.talk": "#1c1c1c",
    "active.key": "bg:#1c1c1c #ffd75f bold",
    **_seat_inks(_SEATS_ON_DARK, "felt."),
    **_seat_inks(_SEATS_ON_LIGHT, "active."),
}
THEMES = {
    "dark": Theme(
        {
            **_TABLE_GROUNDS,
            "page": "bg:#14181a #dadada",
            "bar": "bg:#262c30 #dadada",
            "shelf": "bg:#1e2326 #dadada",
        },
        {
            **_TABLE_INKS,
            "dim": "#9e9e9e",
            "faint": "#585858",
            "accent": "#ffd75f bold",
            "loud": "#ffaf5f bold",
            "lie": "#ff8787 bold",
            "true": "#87d787 bold",
            "team": "#87d7ff bold",
            "talk": "#afd7ff",
            **_seat_inks(_SEATS_ON_DARK),
        },
    ),
    "light": Theme(
        {
            **_TABLE_GROUNDS,
            "page": "bg:#faf7f0 #262626",
            "bar": "bg:#e4e0d6 #262626",
            "shelf": "bg:#d6d2c8 #262626",
        },
        {
            **_TABLE_INKS,
            "dim": "#585858",
            "faint": "#a8a8a8",
            "accent": "#005f5f bold",
            "loud": "#a03c00 bold",
            "lie": "#af0000 bold",
            "true": "#005f00 bold",
            "team": "#005faf bold",
            "talk": "#005f87",
            **_seat_inks(_SEATS_ON_LIGHT),
        },
    ),
}
NO_COLOUR = Theme(
    dict.fromkeys(("card", "truth", "picked", "active", "bubble"), "reverse"),
    {
        **dict.fromkeys(("strong", "accent", "loud", "lie", "true", "team"), "bold"),
        **dict.fromkeys(("key", "alarm", "safe"), "reverse bold"),
        **dict.fromkeys(map(seat_ink, range(MAX_SEATS)), "bold"),
        "active.key": "noreverse bold",
    },
)
