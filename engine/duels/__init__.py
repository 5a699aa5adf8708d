"""Dueling Ultimate and Dueling Casual: two names, no sheets."""
