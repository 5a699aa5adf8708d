"""Data that ships with Duelbook, and its loaders."""
