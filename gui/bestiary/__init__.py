"""The bestiary's page."""
