"""The Lab: match-ups, the heat map of forms, and a party against a boss."""
