"""Intensity: a party of players against the DM's enemies."""
