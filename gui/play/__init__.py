"""Fights, missions and tournaments: the lists, and setting one up."""
