"""Making, changing and bringing in a guild's own system."""
