"""A first game of two minutes, played on the rules alone and shown like any other table.

`script` has the deal and the bots' moves, `tips` what the learner is told, and `game` plays them.
Read `script` first.
"""
