"""Intensity: the party's board, its orders and its chat."""
