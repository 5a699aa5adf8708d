"""The rules reference, and the house-rule editor."""
