"""Sending characters, fights, house rules and campaigns to another Duelbook, and taking them in."""
