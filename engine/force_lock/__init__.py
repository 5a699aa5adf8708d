"""Force Lock: the roll is the damage, range matters, and injuries last."""
