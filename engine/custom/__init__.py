"""One interpreter for every guild's own system, which is data: docs/reference/system-file.md has the format."""
