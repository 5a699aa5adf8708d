"""A small window that stays on top of the game."""
