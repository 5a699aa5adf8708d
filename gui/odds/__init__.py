"""Odds on the fight screen, and the plots that the Lab shares."""
