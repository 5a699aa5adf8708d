"""Numbered migrations. A released one never changes."""
