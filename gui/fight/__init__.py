"""The fight screen. It is built from menus and requests, so it serves every system."""
