"""I Doubt It for friends on one Wi-Fi, with no server and nobody trusted."""

__version__ = "0.1.0"
