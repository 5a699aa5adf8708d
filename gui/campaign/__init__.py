"""A campaign over time: histories, awards and the clock."""
