"""What a table does when it stands still. Read `policy.py` first."""
