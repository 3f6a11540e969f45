"""What a newcomer is told, on the screen and in plain mode alike."""

from p2pdoubt.rules.cards import rank_after, rank_plural
from p2pdoubt.rules.house import HouseRules

AIM = "The aim is to get rid of your cards."
FIREWALL = (
    "Your computer may now ask whether Python may use the local network. "
    "Allow it, or your friends' laptops cannot reach yours."
)
COACH_DOUBT = "Think it is a lie? Doubt it: a liar takes the pile. If it is true, you do."
COACH_PLAY = "The marked cards would be the truth. Pick those, or pick any and lie!"
LESSON_OFFER = "The lesson takes two minutes and has no clock."
NO_TABLE_YET = "No table is in sight. Has a friend opened one?"
ASK_NAME = "What is your name?"
NEEDS_AN_ADDRESS = "Type the address from the host's lobby, or the name of the table."
NO_PAST_GAMES = "No game has been played on this laptop yet."
NO_RECORD = "The record of this game is not written."
NO_REEL = "No card was shown, so there is nothing to turn over until someone opens."
NOTHING_TO_REPLAY = "That game ended before the cards were dealt."
CHECKING = "Checking every signature and proof in the record"
HINTS_AFTER_S = 10


def in_brief(rules: HouseRules) -> tuple[str, str, str]:
    """Tells the whole game in three short lines."""
    if rules.ranks == "near":
        saying = "Say the last rank, or one up or down."
    elif rules.ranks == "same":
        saying = "Say the pile's rank, or pass."
    else:
        ranks = (rank_after(rules.start_rank, turn * rules.rank_step) for turn in range(2))
        saying = f"Say {', then '.join(map(rank_plural, ranks))}, and so on."
    return (
        "Play cards face down, to get rid of them.",
        f"{saying} You may lie!",
        "Doubt anyone. Whoever is wrong takes the pile.",
    )


def how_to_play(rules: HouseRules | None) -> tuple[str, str]:
    """Gives a paragraph on playing and one on doubting, by these rules or else the usual ones."""
    rules = rules or HouseRules()
    playing = (
        AIM,
        f"On your turn, put down one or more, face down, and {_claiming(rules)}",
        "You may lie.",
        "A joker is true as any rank." if rules.jokers else "",
        "With no card of the rank, you may skip." if rules.skip else "",
    )
    anyone = "Anyone on another team" if rules.teams else "Anyone"
    doubting = (
        f"{anyone} may doubt the latest play until the next player moves on. The cards are shown: "
        "a liar takes the whole pile, but if the claim was true the doubter does.",
        _after_a_doubt(rules),
    )
    return " ".join(filter(None, playing)), " ".join(filter(None, doubting))


def _claiming(rules: HouseRules) -> str:
    if rules.ranks == "near":
        return "claim the rank of the last play, or one above or below. The first play names any."
    if rules.ranks == "same":
        return (
            "claim the pile's rank, or pass. Whoever starts a pile names its rank, and once all "
            "the others pass, it leaves the game."
        )
    first = rules.start_rank
    second = rank_after(rules.start_rank, rules.rank_step)
    order = f"{rank_plural(first)}, then {rank_plural(second)}, and so on round"
    return f"claim the rank that is due: {order}."


def _after_a_doubt(rules: HouseRules) -> str:
    names_a_rank = rules.sequence == "flexible" or rules.ranks == "same"
    if rules.lead == "winner":
        naming = ", and names any rank" if names_a_rank else ""
        return f"Whoever was right plays next{naming}."
    return "The next player then names any rank." if names_a_rank else ""
