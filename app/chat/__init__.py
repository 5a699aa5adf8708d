"""A fight and the game's chat: pasted rolls coming in, and the log going out."""
