"""Anaxes and 5th Omega: Jedi and troopers in one opposed d20 system."""
