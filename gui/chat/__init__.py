"""Pasting chat into a fight, and copying the fight for chat."""
