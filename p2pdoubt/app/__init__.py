"""The command line, and the wiring that joins the other packages into a running game.

Read `cli` first. It parses the `arguments`, and runs a command from `playing` or `tools`, which
hand `services` to a front end.

When a front end opens a table, `planner` gets its keys, journal and socket ready, and `live_node`
runs the node. The node's links live on the `network_thread`, and its steps on the
`protocol_thread`. `carrier` brings phones and big screens to that node.


Imports any of them.
"""
