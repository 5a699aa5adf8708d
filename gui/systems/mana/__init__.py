"""The Mana tab of a sheet."""
