"""Private. Cards, house rules and the game on public facts. No I/O and no clock."""
