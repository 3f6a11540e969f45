"""A private LAN of network namespaces, so that real mDNS runs and no packet leaves the machine."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

_SNIFFER = """
import socket, sys
every_protocol = 3
port = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(every_protocol))
port.bind((sys.argv[1], 0))
with open(sys.argv[2], "wb", buffering=0) as file:
    print("listening", flush=True)
    while True:
        file.write(port.recv(1 << 17))
"""


def _run(*command, text=None):
    return subprocess.run(
        command, check=True, capture_output=True, input=text, text=True, timeout=30
    ).stdout


@cache
def unavailable():
    """Why namespaces cannot be made here, or None."""
    if sys.platform != "linux":
        return "network namespaces need Linux"
    if os.geteuid() != 0:
        return "network namespaces need root"
    if not shutil.which("ip"):
        return "network namespaces need iproute2"
    name = f"doubt{secrets.token_hex(4)}"
    try:
        _run("ip", "netns", "add", name)
        _run("ip", "netns", "del", name)
    except subprocess.CalledProcessError as error:
        return f"this system refuses network namespaces: {error.stderr.strip()}"
    return None


class Lan:
    """Hosts 1..N at 10.77.0.N on one bridge, which lives in a namespace of its own."""

    def __init__(self):
        self.name = f"doubt{secrets.token_hex(4)}"
        self._spaces = []
        self._add_space(0)
        self.ip(0, "link add br0 type bridge mcast_snooping 0", "link set br0 up")

    def space(self, host):
        return f"{self.name}-{host}"

    @staticmethod
    def address(host):
        return f"10.77.0.{host}"

    def ip(self, host, *commands):
        _run("ip", "-n", self.space(host), "-batch", "-", text="\n".join(commands) + "\n")

    def add_host(self, host, connected=True):
        if self.space(host) in self._spaces:
            return
        self._add_space(host)
        self.ip(
            0,
            f"link add p{host} type veth peer name eth0 netns {self.space(host)}",
            f"link set p{host} master br0 up",
        )
        self.ip(host, "link set lo up")
        if connected:
            self.connect(host, self.address(host))

    def connect(self, host, address):
        self.ip(host, "addr flush dev eth0", f"addr add {address}/24 dev eth0", "link set eth0 up")

    def has_settled(self, host):
        """A new link reports its carrier, and then its IPv6 address, for a second or two."""
        self.add_host(host)
        shown = _run("ip", "-n", self.space(host), "addr", "show", "eth0")
        return "state UP" in shown and "tentative" not in shown

    def prefix(self, host):
        self.add_host(host)
        return ["ip", "netns", "exec", self.space(host)]

    def off(self, host):
        """Silently, as a closed lid does."""
        self.ip(0, f"link set p{host} nomaster")

    def on(self, host):
        self.ip(0, f"link set p{host} master br0")

    def drop(self, *matches):
        """Has the bridge drop what these nftables matches describe, in place of any before."""
        rules = "".join(f"{match} drop\n" for match in matches)
        chain = f"chain faults {{ type filter hook forward priority 0;\n{rules}}}"
        script = f"flush ruleset\ntable bridge lan {{\n{chain}\n}}\n"
        _run("ip", "netns", "exec", self.space(0), "nft", "-f", "-", text=script)

    def cut(self, one, other):
        self.drop(*(f'iifname "p{a}" oifname "p{b}"' for a, b in ((one, other), (other, one))))

    def refuse_inbound(self, host):
        self.drop(f'oifname "p{host}" tcp flags & (syn|ack) == syn')

    @contextmanager
    def capture(self, host, path):
        """Records each frame to or from that host, and gives a function that reads them."""
        self.add_host(host)
        sniffer = [sys.executable, "-c", _SNIFFER, f"p{host}", path]
        command = ["ip", "netns", "exec", self.space(0), *sniffer]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                process.stdout.readline()
                yield path.read_bytes
            finally:
                process.kill()

    def close(self):
        for space in self._spaces:
            _run("ip", "netns", "del", space)

    def _add_space(self, host):
        _run("ip", "netns", "add", self.space(host))
        self._spaces.append(self.space(host))
