"""Practice duels against the app."""
