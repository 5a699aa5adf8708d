"""Editing a campaign's rules. The editor is generated from each system's table types."""
