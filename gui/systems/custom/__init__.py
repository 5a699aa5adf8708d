"""The editor of a guild's own system."""
