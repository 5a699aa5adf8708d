"""Backups, damaged data and unexpected errors, as the window meets them."""
