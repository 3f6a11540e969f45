"""Private. Messages and time go in; messages and events come out. No I/O and no clock."""
