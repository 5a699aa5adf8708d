"""Intensity in the window: the party grid, and what its set-up adds."""
