"""The window: Qt Widgets, with no rule arithmetic and no database."""
