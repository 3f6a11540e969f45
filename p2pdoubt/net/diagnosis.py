"""Why laptops do not meet, the likeliest cause first. `doctor`, `join` and the first screen ask."""

import errno
import platform
import sys
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address

from p2pdoubt.api import clock
from p2pdoubt.net import addresses
from p2pdoubt.net.addresses import DEFAULT_PORT, DEFAULT_WEB_PORT

_NO_ROUTE = (errno.EHOSTUNREACH, errno.EHOSTDOWN, errno.ENETUNREACH)

_OFFLINE = "This laptop is on no network: connect it to the same Wi-Fi as your friends."
NO_IPV4 = (
    "This network cannot carry the game, since it has no IPv4: use another Wi-Fi, or the hotspot"
    " of a phone with another carrier."
)
_BROWSER_SETTINGS = (
    'On Android, give the browser the "Nearby devices" permission. In Safari, turn off "Not Secure'
    ' Connection Warning". If a code shown in Samsung Internet will not scan, turn its dark mode'
    " off."
)
_WSL = "WSL hears no tables and takes no calls: run p2pdoubt in PowerShell, or join by address."
_ISOLATED = "Guest Wi-Fi often keeps devices apart: a phone's hotspot cures that."
_FIREWALL = "The host's firewall may be in the way: `p2pdoubt doctor` there gives the cure."
_LOCAL_NETWORK = "In System Settings > Privacy & Security > Local Network, allow your terminal."
_WRONG_ADDRESS = "Check the address and its port on the host's screen."

_FIREWALL_CURES = {
    "darwin": "In System Settings > Network > Firewall > Options, allow Python or p2pdoubt, and"
    ' turn off "Block all incoming connections".',
    "win32": "In Settings > Network & internet, make this Wi-Fi a Private network. In Windows"
    " Security > Firewall > Allow an app, tick Python or p2pdoubt.",
    "wsl": _WSL,
    "linux": f"With ufw: sudo ufw allow {DEFAULT_PORT}/tcp && sudo ufw allow {DEFAULT_WEB_PORT}/tcp"
    f" && sudo ufw allow 5353/udp. With firewalld: sudo firewall-cmd --add-port={DEFAULT_PORT}/tcp"
    f" --add-port={DEFAULT_WEB_PORT}/tcp --add-service=mdns.",
}


@dataclass(frozen=True)
class FailedDial:
    """A table's address, typed or announced, and what came of dialling it."""

    host: str
    error: Exception

    @property
    def no_route(self) -> bool:
        return getattr(self.error, "errno", None) in _NO_ROUTE

    @property
    def unanswered(self) -> bool:
        """Whether nothing answered. Any other error came from a machine that has no such table."""
        return self.no_route or isinstance(self.error, TimeoutError)

    @property
    def symptom(self) -> str:
        if self.unanswered:
            return "no route to it" if self.no_route else "no answer"
        refused = isinstance(self.error, ConnectionRefusedError)
        return "nothing listens there" if refused else "what answers there is no table"


def hints(interface: str | None, dial: FailedDial | None = None) -> tuple[str, ...]:
    """What to try when that dial failed or, with none, when no table is heard at all."""
    return _hints(interface, dial, int(clock.now()))


def phone_hints(interface: str | None, port: int) -> tuple[str, ...]:
    """What to try when a phone cannot open the page."""
    return (
        *_plain_to_see(interface, None),
        "If it does not open, join this Wi-Fi, turn mobile data off, and use the Camera app.",
        _BROWSER_SETTINGS,
        f"A firewall must allow port {port}: `p2pdoubt doctor` says how. {_ISOLATED}",
    )


def firewall_cure() -> str:
    """How to let others reach this laptop."""
    return _FIREWALL_CURES.get(_system(), _FIREWALL_CURES["linux"])


def blocked_cure() -> str:
    """How to let this laptop reach others too."""
    return f"{_LOCAL_NETWORK} {firewall_cure()}" if _system() == "darwin" else firewall_cure()


def offline_cure() -> str | None:
    own = (address for name, address in addresses.interfaces() if not addresses.is_virtual(name))
    if not all(at.is_loopback or at.is_link_local for at in own):
        return None
    return NO_IPV4 if addresses.is_on_ipv6() else _OFFLINE


def vpn_cure() -> str | None:
    tunnel = next((name for name, _ in addresses.interfaces() if addresses.is_vpn(name)), None)
    if not tunnel:
        return None
    return f"A VPN is on ({tunnel}): pause it, or let it allow the local network."


@lru_cache(maxsize=1)
def _hints(interface: str | None, dial: FailedDial | None, second: int) -> tuple[str, ...]:
    """The hints, cached. `second` only makes the cache last for a second.

    A screen asks at every frame, and interfaces are slow to read.
    """
    if dial and not dial.unanswered:
        return (_WRONG_ADDRESS,)
    return (*_plain_to_see(interface, dial), *_guesses(interface, dial))


def _plain_to_see(interface: str | None, dial: FailedDial | None) -> list[str]:
    """The causes that this laptop can see in itself."""
    causes = []
    if interface and IPv4Address(interface).is_loopback:
        causes.append(f"--interface {interface} keeps the game to this laptop.")
    elif offline := offline_cure():
        causes.append(offline)
    elif dial and not addresses.is_on_own_network(dial.host):
        causes.append(f"{dial.host} is not on this laptop's network: check it, and the Wi-Fi.")
    if _system() == "wsl" and not dial:
        causes.append(_WSL)
    return causes


def _guesses(interface: str | None, dial: FailedDial | None) -> list[str]:
    # A firewall lets a call time out. Wi-Fi that isolates leaves no route, and carries no mDNS.
    guesses = [_FIREWALL, _ISOLATED] if dial and not dial.no_route else [_ISOLATED, _FIREWALL]
    if vpn := vpn_cure():
        guesses.insert(0, vpn)
    if _system() == "darwin":
        # "No route" is also how macOS refuses, even while its question is still on the screen.
        if dial and dial.no_route:
            guesses.insert(0, _LOCAL_NETWORK)
        else:
            guesses.append(_LOCAL_NETWORK)
    own = addresses.own_hosts(interface)[0]
    verb = "check" if dial else "join by"
    last = f"This laptop is {own}: be on the host's Wi-Fi, and {verb} the address on their screen."
    return [*guesses, last]


def _system() -> str:
    is_wsl = sys.platform == "linux" and "microsoft" in platform.release().lower()
    return "wsl" if is_wsl else sys.platform
