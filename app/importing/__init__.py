"""Bringing a roster in from a spreadsheet, and writing it out."""
