"""A mission's plan and ending, and what follows any fight."""
