"""Private. Settings, journals and game records on disk."""
