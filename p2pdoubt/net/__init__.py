"""Sockets and mDNS: TLS links, the mesh of them, and finding tables.

Read `endpoint.py` first. It joins a `mesh.py` of `link.py` connections to `discovery.py`, which is
mDNS. `finder.py` uses an endpoint to list the tables nearby, and `table_links.py` then uses it to
keep a node in touch with the table that was chosen.

Imports `rules`, `api`, `protocol` and `node`.
"""
