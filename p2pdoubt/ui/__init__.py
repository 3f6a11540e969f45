"""Private. The full-screen table and the plain-text table."""
