"""What a user can do in one system only. Shared code reaches it through `app.registry` alone."""
