"""The roster: a table of characters beside the selected sheet."""
