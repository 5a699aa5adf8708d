"""The review of a finished duel."""
