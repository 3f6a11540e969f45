"""Sockets and mDNS: TLS links, the mesh of them, and finding tables.

Imports `rules`, `api`, `protocol` and `node`.
"""
