"""Exact odds, simulation and the bot: drivers that answer the same requests as the window does."""
