"""What a table does when it stands still: it waits, seats a stand-in, or votes a laptop out.

Read `policy.py` first, which casts this laptop's votes. It learns who is away from `others.py`, who
is late from `waiting.py`, and who was asked to let a bot play from `stand_ins.py`. `poll.py` makes
one answer out of those of the several people at a laptop.
"""
