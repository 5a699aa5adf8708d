"""A mission from its plan to its report."""
