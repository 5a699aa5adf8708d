"""Importing, exporting and sharing, in the window."""
