"""The Tournaments tab of the Play page."""
