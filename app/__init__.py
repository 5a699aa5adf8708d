"""What a user can do, without Qt. Shared by the window and the command line."""
