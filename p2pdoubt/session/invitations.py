"""The invitation for phones: when it is on my screen, and the warnings that go with it."""

from p2pdoubt.api.ports import PhoneInvite, Problem
from p2pdoubt.session.context import Context
from p2pdoubt.session.log import Log


class Invitations:
    """Shows and puts away the address and the code by which phones join this laptop."""

    def __init__(self, context: Context, log: Log) -> None:
        self._context = context
        self._log = log
        phones = context.profile.phones
        self._on_screen = phones.first_invite() if phones else None
        self._warned_of: object = None

    def show(self) -> None:
        """Puts the invitation on my screen, or raises Problem if no phone can join here."""
        phones = self._context.profile.phones
        if self._context.view.practice:
            raise Problem("Phones can join a table of friends, and this is practice.")
        if phones is None:
            raise Problem("The code for phones is on the laptop's own screen.")
        self._on_screen = phones.invite()

    def put_away(self) -> None:
        self._on_screen = None

    def on_screen(self, latest: PhoneInvite | None) -> PhoneInvite | None:
        """Gives the invitation to draw, if one is up. It follows the laptop's latest address."""
        if self._on_screen is None:
            return None
        return latest or self._on_screen

    def warn_the_owner(self) -> None:
        """Tells the laptop's own player, once, of each thing that may cut its phones off."""
        phones = self._context.profile.phones
        if not (phones and phones.current_invite and self._context.front_end.may_stop):
            return
        invite = phones.current_invite
        news = phones.warning, invite.alert, invite.url
        if news == self._warned_of:
            return
        self._warned_of = news
        if text := invite.alert or phones.warning:
            self._context.say(text)
            self._log.announce(text)
        if invite.alert and phones.names:
            self._on_screen = invite
