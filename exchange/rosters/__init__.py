"""Rosters as spreadsheets: reading what officers keep, and writing what reads back the same."""
