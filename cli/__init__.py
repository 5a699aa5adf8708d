"""The `duelbook` command."""
