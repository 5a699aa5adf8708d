"""Starting, playing, correcting and ending saved fights."""
