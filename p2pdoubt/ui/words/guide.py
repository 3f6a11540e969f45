"""What a newcomer is told, on the screen and in plain mode alike."""

from p2pdoubt.rules.house import HouseRules

HOW_TO_PLAY = (
    "Be the first to get rid of your cards. On your turn, put down one or more, face down, and "
    "claim the rank that is due: Aces, then Twos, and so on round. You may lie.",
    "Anyone may doubt the latest play until the next player moves on. The cards are shown: a liar "
    "takes the whole pile, but if the claim was true the doubter does.",
)
FIREWALL = (
    "Your computer may now ask whether Python may use the local network. "
    "Allow it, or your friends' laptops cannot reach yours."
)
OPEN_CARDS = (
    "Opening shows everyone all the cards that you, and any bots on your laptop, held and played. "
    "That also shows what you picked up from others."
)
COACH_DOUBT = "Think it is a lie? Doubt it: a liar takes the pile. If it is true, you do."
NO_TABLE_YET = "No table is in sight. Has a friend opened one?"
ASK_NAME = "What is your name?"
NEEDS_AN_ADDRESS = "Type the address from the host's lobby, or the name of the table."
NEEDS_A_NAME = "A name needs at least one visible character."
NO_PAST_GAMES = "No game has been played on this laptop yet."
NO_RECORD = "The record of this game is not written."
NOTHING_TO_REPLAY = "That game ended before the cards were dealt."
CHECKING = "Checking every signature and proof in the record"
HINTS_AFTER_S = 10
PRACTICE_BOTS = 3


def how_to_play(rules: HouseRules | None) -> tuple[str, ...]:
    return HOW_TO_PLAY
