"""Saved data. Hands out plain types, never model rows."""
