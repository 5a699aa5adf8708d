"""Anaxes: the heat map of its forms."""
