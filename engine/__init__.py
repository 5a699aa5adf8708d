"""The rules: pure Python, with no Qt, database, files, clock or randomness of its own."""
