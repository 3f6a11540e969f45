"""Sockets and mDNS: TLS links, the mesh of them, and finding tables.

Imports `rules`, `crypto`, `api`, `wire`, `table` and `runtime`.
"""
