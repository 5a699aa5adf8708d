"""Parts that any screen may use. All of them show users' text as text."""
