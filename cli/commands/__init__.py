"""One module a command, each with `run(args)`. Imported only when it runs."""
