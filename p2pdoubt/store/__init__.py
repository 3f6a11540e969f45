"""Settings, journals and game records on disk.

Imports `rules`, `crypto`, `api`, `wire` and `table`.
"""
