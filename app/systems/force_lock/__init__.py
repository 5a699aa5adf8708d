"""Force Lock: injuries and their treatment."""
