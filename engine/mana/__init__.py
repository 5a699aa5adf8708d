"""Mana and Dark Side Points: a ledger for a D6 game, on its own or inside any fight."""
