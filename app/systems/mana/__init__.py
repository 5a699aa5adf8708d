"""Mana: spending, training and points outside a fight."""
