"""The command line, and the wiring that joins the other packages into a running game.

`cli` runs a command from `playing` or `tools`, which hand `services` to a front end. For a table,
`driver` keeps the network thread, `planner` finds the table, and `live_table` runs the `worker`.

Imports any of them.
"""
