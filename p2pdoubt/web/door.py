"""What lets a browser in: the door code for a guest, and a ticket for the laptop's own browser."""

import math
import secrets

from p2pdoubt.api import clock
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.web.messages import Refusal, same_secret

# No vowels, so that a code spells no word, and no two that look alike from a sofa.
CODE_LETTERS = "BCDFGHJKMNPRSTWXYZ"
CODE_LENGTH = 6
MOST_WRONG_CODES = 10
_ANOTHER_GUESS_EACH_S = 10
_TICKET_BYTES = 16


class Door:
    """The door code and the unused tickets. A method that refuses a browser raises Refusal."""

    def __init__(self) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        # Guesses are counted by address, so that a stranger's never shut a guest out.
        self._wrong_guesses = RateLimit(MOST_WRONG_CODES, _ANOTHER_GUESS_EACH_S)
        # Each ticket maps to the token that it gives, and the time at which it expires.
        self._tickets: dict[str, tuple[str, float]] = {}

    def check_code(self, typed: str, address: str) -> None:
        letters = "".join(letter for letter in typed.upper() if letter.isalnum())
        if not letters:
            raise _wants_code(403, "Give the code that is shown beside the address.")
        if len(letters) != CODE_LENGTH:
            raise _wants_code(403, f"A code has {CODE_LENGTH} letters, not {len(letters)}.")
        now = clock.now()
        # This comes before the comparison, or a guesser could still tell when they were right.
        if not self._wrong_guesses.has_room(address, now):
            wait = f"Too many wrong codes. Try again in {_ANOTHER_GUESS_EACH_S} seconds."
            raise _wants_code(429, wait)
        if not same_secret(letters, self.code):
            self._wrong_guesses.take(address, now)
            raise _wants_code(403, "That is not tonight's code. It is shown beside the address.")

    def issue_ticket(self, token: str, lasts_s: float = math.inf) -> str:
        ticket = secrets.token_urlsafe(_TICKET_BYTES)
        self._tickets[ticket] = (token, clock.now() + lasts_s)
        return ticket

    def redeem(self, ticket: str) -> str:
        """Exchanges a ticket for its token. A ticket works only once."""
        token, expires_at = self._tickets.pop(ticket, ("", -math.inf))
        if clock.now() > expires_at:
            raise Refusal(
                403, "That address works only once. Use the browser that first opened it."
            )
        return token


def _wants_code(status: int, text: str) -> Refusal:
    """Makes a refusal after which the page asks for the door code."""
    return Refusal(status, text, wants_code=True)
