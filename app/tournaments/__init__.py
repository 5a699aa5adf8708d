"""Tournaments. One stores only its entrants and the DM's rulings; all else follows from those and its fights."""
